// The #include lines with which a source begins, which many sources may have in common.
//
// Reading an opening from a precompiled header cannot change what the source means, since the
// compiler would have read the same text first anyway.
#pragma once

#include "toolchain/unit.hpp"

namespace judge {

struct Opening {
  /// Its lines. They belong in a file beside the source.
  std::string text;
  /// How many bytes at the start of the source they stand for. The last of the lines may come from
  /// the start of the header that is included next, and are then passed over when that is read.
  std::size_t replaced = 0;
};

/// Each holds more than the one before. `flags` are the compiler's.
std::vector<Opening> openings_of(const Unit& unit, const std::string& source, const Words& flags);

/// The text of a source that is compiled after `opening`. Lines keep their numbers.
std::string after_opening(std::string_view text, const Opening& opening);

/// A precompiled header does not keep the effect of every pragma.
bool has_lasting_pragma(const SourceFiles& files);

}  // namespace judge
