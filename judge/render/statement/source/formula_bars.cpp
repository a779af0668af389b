#include "render/statement/source/formula_bars.hpp"

#include <algorithm>
#include <cctype>

#include "base/text.hpp"

namespace judge {
namespace {

constexpr std::string_view formula_bar = "\uE000";

}  // namespace

std::string with_formula_bars_hidden(std::string_view markdown) {
  const auto is_digit_at = [&](std::size_t at) {
    return at < markdown.size() && std::isdigit(static_cast<unsigned char>(markdown[at])) != 0;
  };
  std::string text;
  for (std::size_t at = 0; at < markdown.size();) {
    std::size_t end = at + (markdown[at] == '\\' ? 2 : 1);
    if (markdown[at] == '$') {
      end = std::min(markdown.find_first_not_of('$', at), markdown.size());
      const std::string_view sign = markdown.substr(at, end - at);
      const std::size_t closing = markdown.substr(0, markdown.find('\n', at)).find(sign, end);
      // Prices, such as $5 or 5$, are no formula.
      if (closing != markdown.npos && !is_digit_at(at - 1) && !is_digit_at(closing + sign.size())) {
        end = closing + sign.size();
      }
    }
    const std::string_view piece = markdown.substr(at, end - at);
    text += piece[0] == '$' ? replace_all(piece, "|", formula_bar) : std::string(piece);
    at = end;
  }
  return text;
}

std::string with_formula_bars_shown(std::string_view text) {
  return replace_all(text, formula_bar, "|");
}

}  // namespace judge
