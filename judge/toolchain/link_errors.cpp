#include "toolchain/link_errors.hpp"

#include <re2/re2.h>

namespace judge {

std::vector<std::string> undefined_symbols(std::string_view diagnostics) {
  static const RE2 undefined("undefined (?:symbol: (?:\\S+\\.o: )?|reference to [`'])([^'\\n]+)");
  re2::StringPiece rest(diagnostics.data(), diagnostics.size());
  std::vector<std::string> symbols;
  for (std::string symbol; RE2::FindAndConsume(&rest, undefined, &symbol);)
    symbols.push_back(symbol);
  return symbols;
}

}  // namespace judge
