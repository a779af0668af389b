#include "classroom/adjustments/typed_values.hpp"

#include "base/error.hpp"
#include "base/text.hpp"
#include "classroom/marks.hpp"

namespace judge {

std::optional<double> typed_number(std::string_view heading, std::string_view typed,
                                   std::optional<double> most) {
  if (typed.empty()) return std::nullopt;
  const std::string text = replace_all(typed, ",", ".");
  const std::optional<double> number = parse_number(text);
  if (!number || (most && (*number < 0 || *number > *most + 1e-9))) {
    throw Error("{} is \"{}\"; give a number{}, or leave it empty", heading, shorten(typed, 60),
                most ? " from 0 to " + mark_text(most) : "");
  }
  const bool may_be_thousands = *number >= 1 && text.size() > 4 && text[text.size() - 4] == '.' &&
                                *number < 1000 && (!most || *number * 1000 <= *most);
  if (may_be_thousands) {
    throw Error("{} is \"{}\", which can be read in two ways; write {} or {}0", heading, typed,
                replace_all(text, ".", ""), text);
  }
  // The sign of "-0" would show.
  return *number + 0.0;
}

std::string typed_text(std::string_view typed) {
  return replace_all(replace_all(typed, "\r\n", "\n"), "\r", "\n");
}

}  // namespace judge
