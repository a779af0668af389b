// md4c would end a table's cell at a bar within a formula, and make a formula of what lies between
// two prices or shell variables. So characters of private use stand in for those signs while the
// text is parsed.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace judge {

std::string with_formula_signs_hidden(std::string_view markdown);
std::string with_formula_signs_shown(std::string_view text);

/// A title's text and formulas in turn, beginning with text, and without the formulas' dollar
/// signs. Prices, as in "$5 or $10", are text.
std::vector<std::string_view> split_at_formulas(std::string_view title);

}  // namespace judge
