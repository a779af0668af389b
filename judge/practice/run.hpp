#pragma once

#include "judging/engine.hpp"
#include "judging/result.hpp"
#include "problem/formats/plain/plain_folder.hpp"
#include "toolchain/library/own_library.hpp"

namespace judge {

struct RunOptions {
  /// By default the tests beside the submission, or the package that it lies in.
  std::optional<fs::path> problem;
  fs::path submission;
  std::optional<std::string> language;
  /// The pattern of the file to judge in a folder with rival programs.
  std::optional<std::string> main;
  bool all_cases = false;
  Checking checking;
  /// A program that supplies the missing answers.
  std::optional<fs::path> reference;
  /// Only these cases or groups.
  std::vector<std::string> case_names;
  /// An input of the user's own, in place of the problem's cases.
  std::optional<fs::path> input;
  /// A case to take first, unless the problem has groups, which fix the order.
  std::string first_case;
  LibraryOptions library;
  std::stop_token cancel;
  /// Called from any thread as each case ends.
  std::function<void(const CaseResult&)> on_case;
};

struct RunResult {
  /// With just the cases that were asked for, unless it is an assignment.
  Problem problem;
  Tier tier = Tier::none;
  SubmissionResult submission;
  BuildRequest request;
  /// Absent if the submission did not build.
  std::optional<Program> program;
  /// All that it printed for an input of the user's own.
  Fd own_output;
  /// The cache entries that hold the reference's answers.
  std::vector<CacheEntry> answers;

  /// Keeps the request's source alive if it is a copy.
  std::shared_ptr<void> copied_source;
  bool shows_all = false;
  /// Why an assignment's failed tests may not be the work's fault. It then has no score.
  std::string doubt;
  /// What to change on the command line, if that may be why it failed.
  std::string advice;

  /// Null for the result of a static validator.
  const TestCase* case_of(const CaseResult& result) const;
  /// In order, but an assignment's judge errors come first, and then its visible tests.
  std::vector<const CaseResult*> failures() const;
  const CaseResult* first_failure() const;
  /// Nothing failed, but no case had an answer either, so there is no verdict.
  bool is_unchecked() const;
};

/// The library for `programs`, which are judged on the problem whose folder is `root`. Warns if
/// the options would have no effect on the first of them.
OwnLibrary library_for(Observer& observer, const LibraryOptions& options,
                       std::vector<fs::path> programs, const fs::path& root);

/// Judges one submission. Every case is run afresh.
RunResult run_submission(Engine& engine, const RunOptions& options);

/// The picture of the first failing case, if there is one.
std::optional<Picture> draw_first_failure(Engine& engine, const RunResult& run);

}  // namespace judge
