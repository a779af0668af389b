#include "toolchain/link_errors.hpp"

#include <cxxabi.h>
#include <re2/re2.h>

#include <memory>

#include "base/text.hpp"

namespace judge {

std::vector<std::string> undefined_symbols(std::string_view diagnostics) {
  static const RE2 undefined("undefined (?:symbol: (?:\\S+\\.o: )?|reference to [`'])([^'\\n]+)");
  re2::StringPiece rest(diagnostics.data(), diagnostics.size());
  std::vector<std::string> symbols;
  for (std::string symbol; RE2::FindAndConsume(&rest, undefined, &symbol);)
    symbols.push_back(symbol);
  return symbols;
}

std::string demangled(const std::string& symbol) {
  const std::unique_ptr<char, void (*)(void*)> name(
      abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr), std::free);
  std::string text = name && symbol.starts_with("_Z") ? name.get() : symbol;
  static const RE2 long_string("std::(__cxx11::)?basic_string<char, [^ ]+ [^ ]+ >");
  RE2::GlobalReplace(&text, long_string, "std::string");
  return replace_all(text, "[abi:cxx11]", "");
}

}  // namespace judge
