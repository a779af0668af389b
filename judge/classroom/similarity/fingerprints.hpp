// What is left of code once names, literals, comments, layout and the order of functions are gone.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "toolchain/scanner.hpp"

namespace judge {

struct CodeFile {
  std::string name;
  std::string text;
  Syntax syntax = Syntax::other;
};

/// Stands for a few tokens in a row within one function. A name counts only by where else in that
/// row it occurs, which renaming does not change (Baker's parameterised matching).
struct Fingerprint {
  std::uint32_t hash = 0;
  /// The file's place among those given, and its lines from 1.
  std::uint32_t file = 0;
  std::uint32_t first_line = 0;
  std::uint32_t last_line = 0;
  /// It overlaps the one before in all but a token.
  bool continues = false;
};

/// One for every such row, in the order of the code.
std::vector<Fingerprint> fingerprints_of(std::span<const CodeFile> files);

/// Sorted, and each once.
using FingerprintSet = std::vector<std::uint32_t>;
FingerprintSet fingerprint_set_of(std::span<const CodeFile> files);

}  // namespace judge
