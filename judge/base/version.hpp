// Which judge this is.
#pragma once

#include <string>
#include <string_view>

namespace judge {

/// The release number, such as "0.2.0".
std::string_view judge_version();

/// A digest that changes whenever this program or its launcher does. Copies on other machines
/// have the same one.
std::string judge_identity();

}  // namespace judge
