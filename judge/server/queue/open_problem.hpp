// A served problem as it was when it was opened. Any number of threads may use one.
#pragma once

#include <map>
#include <mutex>
#include <set>

#include "classroom/grade.hpp"
#include "classroom/report/feedback.hpp"
#include "judging/case_judge.hpp"
#include "toolchain/sources.hpp"

namespace judge::server {

/// For whom problems are served.
enum class Mode { alone, classroom, contest };

/// The statement in one language.
struct ShownStatement {
  std::string language;
  /// Safe to put in a page.
  std::string html;
  /// If that is all there is of its text.
  std::optional<fs::path> pdf;
  /// Why there is no `html`. For the teacher.
  std::string fault;
  /// What is wrong in the `html`.
  std::vector<std::string> mistakes;
};

class OpenProblem {
 public:
  /// Generates stale data. Throws Error if the problem is broken or, for a class, cannot be marked.
  /// `parts` lists its files and folders. `label` heads the statements, if there is one.
  OpenProblem(Engine& engine, const fs::path& location,
              const std::function<std::vector<fs::path>()>& parts, Mode mode,
              std::string_view label = {});

  const Problem& problem() const { return classroom_.problems.front(); }
  /// With this one problem, and no students. Its maxima are set only for a class.
  const Classroom& classroom() const { return classroom_; }
  const FeedbackRules& feedback_rules() const { return feedback_rules_; }
  /// Covers all its files but the statements and the terms of handing in, and so changes when a
  /// test is mended.
  const std::string& digest() const { return digest_; }
  /// The default language comes first. There is always one.
  const std::vector<ShownStatement>& statements() const { return statements_; }

  /// None if they would give something away. The fault then says so, for the teacher.
  const Locations& starting_files() const { return starting_files_; }
  const std::string& starting_fault() const { return starting_fault_; }

  /// Throws Error unless the problem's own solutions pass, as far as they concern that language.
  void require_sound(Engine& engine, CaseJudge& case_judge, const std::string& family) const;

 private:
  Classroom classroom_;
  FeedbackRules feedback_rules_;
  std::string digest_;
  std::vector<ShownStatement> statements_;
  Locations starting_files_;
  std::string starting_fault_;
  mutable std::mutex mutex_;
  mutable std::set<std::string> sound_for_;
};

}  // namespace judge::server
