#pragma once

#include <string>
#include <string_view>

namespace judge {

/// The character that an entity such as "&le;" or "&#64;" stands for. Only the usual names are
/// known, and any other stays as it is.
std::string decoded_entity(std::string_view entity);

}  // namespace judge
