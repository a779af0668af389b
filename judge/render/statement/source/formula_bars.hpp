// md4c would end a table's cell at a bar within a formula, so a character of private use stands in
// for it while the text is parsed.
#pragma once

#include <string>
#include <string_view>

namespace judge {

std::string with_formula_bars_hidden(std::string_view markdown);
std::string with_formula_bars_shown(std::string_view text);

}  // namespace judge
