// What a C or C++ file includes, declares and defines, as far as that shows without a compiler.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "toolchain/project/source_text.hpp"

namespace judge {

struct IncludeLine {
  /// What stands between the quotes or brackets, as a view of the text.
  std::string_view written;
  bool is_quoted = false;
};

std::vector<IncludeLine> include_lines(std::string_view text);

struct COutline {
  /// Where the name of each main function is.
  std::vector<std::size_t> mains;
  /// One of them is under no #if.
  bool always_has_main = false;
  /// The functions that have a body here.
  WordSet functions;
  /// Those of them that no other file may define too, with their scopes and parameters' types.
  WordSet signatures;
  /// The names at the top level that other files might use. It errs towards too many.
  WordSet names;
  /// The functions and extern variables that it declares at the top level.
  WordSet prototypes;
};

/// For both, `code` comes from scan_source.
COutline outline_c(std::string code);
/// With spaces in place of the preprocessor's lines.
std::string without_directives(std::string code);

}  // namespace judge
