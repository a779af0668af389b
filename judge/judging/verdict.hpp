// From what happened to a verdict. Nothing here runs a program or reads a file.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "judging/result.hpp"
#include "sandbox/run.hpp"

namespace judge {

/// A verdict and its reason.
struct Ruling {
  Verdict verdict = Verdict::AC;
  std::string message;
};

/// What a submission is held to.
struct RunRules {
  Seconds time{};
  Bytes memory;
  Bytes output;
  bool errors_count_as_output = false;
  std::span<const std::string> out_of_memory_signs;
  bool forbids_file_writing = false;
};

/// What is known about the program on the other side of an interactive run.
struct Partner {
  /// It ended without the submission's ending having any part in that.
  bool ended_first = false;
  /// It died, rather than giving a ruling or a complaint of its own.
  bool crashed = false;
};

/// The first of the rules' signs that is on standard error, or null.
const std::string* out_of_memory_sign(const Outcome& run, const RunRules& rules);

/// Whether the run itself is faultless, so that its output is worth checking.
bool ran_well(const Outcome& run, const RunRules& rules);

/// The verdict of one run. `checked` is what the comparison, validator or interactor said; it is
/// absent if the output was not checked. Nothing comes back if the run was faultless and unchecked.
std::optional<Ruling> decide(const Outcome& run, const RunRules& rules,
                             const std::optional<Ruling>& checked,
                             const std::optional<Partner>& partner = std::nullopt);

}  // namespace judge
