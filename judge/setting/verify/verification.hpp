// What `judge verify` finds, as plain values. Texts are raw: whoever shows them escapes them.
#pragma once

#include "judging/time_limit.hpp"

namespace judge {

/// One kind of check on a package, such as "inputs".
struct Check {
  std::string name;
  /// What was covered, such as "24 inputs, 2 validators".
  std::string summary;
  std::vector<std::string> errors;
  std::vector<std::string> warnings;
};

struct VerifiedSubmission : JuryRun {
  std::string name;
  /// The expectations that it breaks.
  std::vector<std::string> breaches;

  bool as_expected() const { return breaches.empty(); }
  /// Some case's result, timing included, comes from an earlier run.
  bool is_remembered() const;
  Seconds slowest() const;
  /// Nothing if it was not judged on that group.
  std::optional<double> score_in(const std::string& group) const;
};

struct Subtask {
  /// Such as "secret/1-small".
  std::string name;
  std::optional<double> max_score;

  std::string label() const { return name.substr(name.rfind('/') + 1); }
};

struct Verification {
  std::string name;
  std::string title;
  std::string format;
  /// Why it could not be verified at all, if that is so.
  std::string failure;
  /// In judging order.
  std::vector<std::string> case_names;
  Seconds time_limit{};
  bool time_limit_is_inferred = false;
  TimeMarks time_marks;
  std::vector<Check> checks;
  std::vector<VerifiedSubmission> submissions;
  bool has_visualizer = false;
  /// Warnings count as errors.
  bool is_strict = false;
  /// In its contest, if that is being verified.
  std::string label;
  /// It is about a contest's own files, and has only checks.
  bool is_contest = false;

  /// It has a `failure`, or a submission got JE.
  bool is_broken() const;
  /// The outermost groups of secret cases, if the problem has scores.
  std::vector<Subtask> subtasks() const;
  bool passes(const Check& check) const;
  bool ok() const;
};

}  // namespace judge
