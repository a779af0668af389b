// What all terminal output shares. Text from users, files and programs goes through printable()
// or fit() on its way here.
#pragma once

#include <cstdio>
#include <string>
#include <string_view>

#include "judging/result.hpp"

namespace judge {

enum class Colour { plain, bold, dim, red, green, yellow, blue, magenta, marked };

struct Terminal {
  bool interactive = false;
  bool coloured = false;
  std::size_t width = 100;

  /// Colour only on a terminal, and not under NO_COLOR.
  static Terminal of(std::FILE* stream);

  std::string paint(Colour colour, std::string_view text) const;
  /// The verdict's code in its colour, padded to three columns.
  std::string paint(Verdict verdict) const;
};

Colour colour_of(Verdict verdict);

/// Any bytes as one printable line of at most `columns`, ending in "..." if cut.
std::string fit(std::string_view bytes, std::size_t columns);
/// The same, padded with spaces to exactly `columns`.
std::string pad(std::string_view bytes, std::size_t columns);

/// Writes results to standard output; throws Error if that fails.
void print(std::string_view text);

}  // namespace judge
