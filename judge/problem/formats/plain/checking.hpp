// How output is checked, as a user states it.
#pragma once

#include "base/yaml.hpp"
#include "problem/problem.hpp"

namespace judge {

/// What a plain folder's problem.yaml or an assignment can say, and the command line for any
/// problem.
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

  static inline const std::vector<std::string> comparisons = {"tokens", "lines", "exact",
                                                              "numbers"};

  /// Leaves alone what it does not mention. Throws Error on an absurd or contradictory setting.
  void apply_to(Problem& problem) const;
  /// Only the part that is flags of the default comparison.
  void set_flags(std::vector<std::string>& flags) const;
};

/// `folder` is canonical, and holds the programs that `file` names.
Checking checking_in(const Yaml& file, const fs::path& folder);

/// The node's text in lower case. Throws Error unless that is one of the choices.
std::string choice_in(const Yaml& node, const std::vector<std::string>& choices);

}  // namespace judge
