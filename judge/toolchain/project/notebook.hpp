// A Jupyter notebook counts as the Python in its code cells.
#pragma once

#include <string>
#include <string_view>

#include "base/fd.hpp"

namespace judge {

bool is_notebook(const fs::path& name);
/// lab.py for lab.ipynb. Any other name stays as it is.
fs::path script_name_of(const fs::path& name);

/// The cells in order, each under a comment with its number. Throws Unbuildable, with a reason that
/// begins with `name`, if the file is not a notebook in Python.
std::string notebook_code(const fs::path& name, const Fd& file);

/// A cell with plain Python in place of what only IPython knows. Lines keep their numbers.
std::string plain_python(std::string_view cell);

}  // namespace judge
