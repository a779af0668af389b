#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace judge {

/// The symbols that a linker could not find.
std::vector<std::string> undefined_symbols(std::string_view diagnostics);

/// As a person would write it. A symbol that is not mangled stays as it is.
std::string demangled(const std::string& symbol);

}  // namespace judge
