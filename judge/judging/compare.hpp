// The default output comparison. It streams both files, in memory that does not depend on them.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "base/text_file.hpp"
#include "judging/result.hpp"

namespace judge {

struct CompareOptions {
  bool case_sensitive = false;
  bool space_change_sensitive = false;
  /// Tokens must also fall on the same lines; blank lines at the end are free.
  bool line_sensitive = false;
  /// Only the numbers count, as values, whatever surrounds them. Each is held in memory whole.
  bool numbers_only = false;
  std::optional<double> absolute_tolerance;
  std::optional<double> relative_tolerance;

  /// From the default validator's flags. An unknown or absurd one throws Error.
  static CompareOptions parse(std::span<const std::string> flags);
};

/// In the message of a difference that has a `passing_tolerance`.
constexpr std::string_view only_last_digits = "only last digits differ";

struct Difference {
  /// Such as "line 2: expected 3, got 4".
  std::string message;
  /// Where the first difference starts in what each reader yields, and how many bytes it spans.
  std::uint64_t expected_offset = 0;
  std::uint64_t actual_offset = 0;
  std::size_t expected_length = 0;
  std::size_t actual_length = 0;
  /// The smallest usual tolerance that would let it pass, as in "1e-6". Empty if there is none.
  std::string passing_tolerance;
};

/// Nothing if `actual`, taken as it is, passes for the text file `expected`.
std::optional<Difference> compare(const fs::path& expected, const Fd& actual,
                                  const CompareOptions& options);

/// Whether `numbers_only` finds anything to compare in a text file.
bool has_numbers(const fs::path& file);

/// The first lines of a file.
Excerpt excerpt_of(FileReader file);
/// The lines around `offset`, with `length` bytes from there marked.
Excerpt excerpt_of(FileReader file, std::uint64_t offset, std::size_t length);

}  // namespace judge
