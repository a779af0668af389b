// Just enough of the syntax of C, C++, Java and Python to find places worth changing. A wrong
// guess costs only a mutant that does not build.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "base/fd.hpp"
#include "toolchain/scanner.hpp"

namespace judge {

/// By the file's extension. Nothing unless it is in one of those languages.
std::optional<Syntax> syntax_of(const fs::path& file);

struct SourceToken {
  /// `angle` is a bracket of a template or generic type.
  enum class Kind { word, number, literal, sign, angle };

  Kind kind = Kind::sign;
  /// Points into the source.
  std::string_view text;
  /// For a bracket, the place of its partner.
  std::size_t partner = 0;
};

/// Without comments and preprocessor lines. In Python, a "\n" token ends each statement.
/// Nothing if the brackets do not pair up.
std::vector<SourceToken> tokenize(std::string_view source, Syntax syntax);

}  // namespace judge
