// What is stored of judging a submission, and of the teacher's additions to it.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "classroom/report/feedback.hpp"
#include "practice/explain.hpp"

namespace judge::server {

struct NamedFile {
  /// Relative, and safe as a path.
  std::string name;
  std::string content;
};

struct Judgement {
  /// These are as in Student and Work.
  std::vector<std::string> notes;
  Status status = Status::graded;
  std::string why_not_judged;
  std::string language;
  std::optional<double> test_points;
  std::optional<double> test_maximum;
  /// Those that were judged, out of any archive. They are cut once they come to a mebibyte.
  std::vector<NamedFile> files;
  /// The program was run, even if a doubt then left it without a mark.
  bool was_run = false;
  /// Made at the time, since the problem may change. It is all that a student sees of the tests.
  Feedback feedback;
  /// OpenProblem::digest at the time.
  std::string problem_digest;

  /// The rest may give hidden tests away.
  std::string judge_error;
  std::optional<SubmissionResult> result;
  /// For a trial, and for somebody who practises alone.
  std::optional<Explanation> explanation;
  std::string advice;
  std::string own_output;
  /// In a contest, the scores of the groups that add up to the score.
  std::map<std::string, double> subtasks;

  static Judgement of_error(std::string why) {
    return {.status = Status::judge_error, .judge_error = std::move(why)};
  }
};

/// The teacher's word on one student and one problem.
struct Adjustment {
  /// By the headings of the assignment's manual items.
  std::map<std::string, double> hand_points;
  /// The submission beside which those were given.
  std::int64_t marked_submission = 0;
  std::optional<double> override_mark;
  double extension_days = 0;
  int extra_attempts = 0;
  std::string comment;
};

/// A form that later releases can read: fields go by name, and a missing one keeps its default.
std::string record_of(const Judgement& judgement);
std::string record_of(const Adjustment& adjustment);
Judgement judgement_in(std::string_view record);
Adjustment adjustment_in(std::string_view record);

std::optional<Status> status_named(std::string_view name);

}  // namespace judge::server
