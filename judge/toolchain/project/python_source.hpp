// What a Python file imports, and whether it does anything when it is run.
#pragma once

#include <string_view>
#include <vector>

#include "base/fd.hpp"

namespace judge {

/// Every module that its imports might mean: "from a.b import c" gives a, a/b and a/b/c. A relative
/// one begins with "." or "..". `code` comes from scan_source.
std::vector<fs::path> python_imports(std::string_view code);

bool is_relative_import(const fs::path& module);

/// Whether its top level has more than imports, definitions and constants.
bool has_top_level_code(std::string_view code);

/// "a/b" for a/b.py and for a/b/__init__.py.
fs::path python_module_of(const fs::path& file);

}  // namespace judge
