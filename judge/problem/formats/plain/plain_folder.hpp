// A plain folder of inputs and answers, under any of the customary namings, as a Problem.
#pragma once

#include "base/error.hpp"
#include "problem/problem.hpp"

namespace judge {

/// What a plain folder's problem.yaml can say, and the command line for any problem.
struct Checking {
  /// Absolute or relative.
  std::optional<double> tolerance;
  /// One of `comparisons`.
  std::optional<std::string> comparison;
  bool ignore_case = false;
  std::optional<fs::path> checker;
  std::optional<fs::path> interactor;
  Protocol protocol = Protocol::testlib;
  std::optional<std::string> input_file;
  std::optional<std::string> output_file;

  static inline const std::vector<std::string> comparisons = {"tokens", "lines", "exact"};

  /// Leaves alone what it does not mention. Throws Error on an absurd or contradictory setting.
  void apply_to(Problem& problem) const;
};

/// Thrown so that a caller with an input of its own can do without tests.
class NoTestsFound : public Error {
  using Error::Error;
};

/// Throws NoTestsFound, saying what was looked for, or Error if a pairing is ambiguous.
Problem load_plain_folder(const fs::path& folder);
/// The folder's limits and checking, with `cases` in place of its tests.
Problem load_plain_folder(const fs::path& folder, std::vector<TestCase> cases);

}  // namespace judge
