// What a teacher types as an adjustment, in a spreadsheet or in a form.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace judge {

inline constexpr double longest_extension = 1000;

/// With a decimal point or comma; nothing if `typed` is empty. Throws Error, which names `heading`,
/// if it is no number, can be read in two ways, or is not from 0 to `most` where that is given.
std::optional<double> typed_number(std::string_view heading, std::string_view typed,
                                   std::optional<double> most);

/// With every line ended by LF.
std::string typed_text(std::string_view typed);

}  // namespace judge
