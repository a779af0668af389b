// Finds where two files first disagree. Putting that into words is left to compare.cpp.
#pragma once

#include "judging/compare.hpp"

namespace judge::comparing {

struct Mismatch {
  enum class Kind { token, missing, extra, spacing, line_break };

  Kind kind;
  /// For `spacing`, the first bytes that differ. Otherwise each file's next token, or, in a file
  /// that has no more, its end.
  std::uint64_t expected_offset = 0;
  std::uint64_t actual_offset = 0;
  /// How many bytes the two tokens begin with that agree.
  std::uint64_t agreeing = 0;
  /// Where only numbers count, they are the tokens. These are their lengths, and how many matched.
  std::size_t expected_length = 0;
  std::size_t actual_length = 0;
  std::size_t numbers_before = 0;
};

std::optional<Mismatch> find_mismatch(const fs::path& expected, const Fd& actual,
                                      const CompareOptions& options);

}  // namespace judge::comparing
