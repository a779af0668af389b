#pragma once

#include <string>
#include <string_view>

namespace judge {

/// The character that an entity such as "&le;" or "&#64;" stands for. A name that HTML does not
/// know stays as it is.
std::string decoded_entity(std::string_view entity);

}  // namespace judge
