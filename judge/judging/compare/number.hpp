#pragma once

#include <string_view>

namespace judge::comparing {

/// The value of a decimal number as the package format spells it, correctly rounded. NaN for any
/// other token, `inf`, `nan`, hexadecimal and what overflows included. The token lies in a Window.
double value_of(std::string_view token);

}  // namespace judge::comparing
