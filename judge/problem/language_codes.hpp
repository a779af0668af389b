// The codes by which the package format names languages, in `languages` and under include/.
#pragma once

#include <optional>
#include <string_view>

namespace judge {

/// The code itself or, for a language with an added library such as "python3numpy", that of the
/// plain language. Nothing if the format has no such code.
std::optional<std::string_view> plain_language_code(std::string_view code);

}  // namespace judge
