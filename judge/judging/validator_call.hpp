// One call of an output validator or an interactor, in any of the protocols.
#pragma once

#include <map>
#include <memory>

#include "judging/verdict.hpp"
#include "problem/problem.hpp"
#include "toolchain/toolchain.hpp"

namespace judge {

/// What a comparison, validator or interactor found.
struct Finding {
  Ruling ruling;
  std::string team_message;
  std::optional<double> score;
  std::optional<double> score_multiplier;
  /// It died, or exited with a code that its protocol does not have.
  bool crashed = false;
  /// A sealed in-memory file: the next pass's input, or what a testlib interactor wrote for the
  /// checker.
  std::shared_ptr<Fd> handed_on;
};

/// The feedback folder's files by name, which carry over from pass to pass.
using FeedbackFiles = std::map<fs::path, std::string>;

/// Reads a Kattis validator's exit code and feedback files.
Finding kattis_finding(const Outcome& outcome, const FeedbackFiles& feedback);
/// Reads a testlib checker's or interactor's exit code and message, given its language's code.
Finding testlib_finding(const Outcome& outcome, std::string_view language = {});
/// Reads a CMS checker's or manager's message, and the score that it has printed.
Finding cms_finding(const Outcome& outcome, std::string_view printed);

/// Throws Error if the program's files have left the cache, in which case its run proves nothing.
void require_files_of(const Program& program, std::string_view name);

class ValidatorCall {
 public:
  /// `output` is the submission's, a sealed in-memory file; an interactor has none. A Kattis
  /// validator runs among the files of `submission`. All arguments must outlive the call.
  ValidatorCall(const Validator& validator, const Program& program, const TestCase& test,
                const Fd* output, FeedbackFiles& feedback, const Program* submission = nullptr)
      : validator_(validator),
        program_(program),
        test_(test),
        output_(output),
        feedback_(feedback),
        submission_(submission) {}

  int success_code() const { return validator_.protocol == Protocol::kattis ? 42 : 0; }
  /// The request refers to this object.
  RunRequest request(const RunLimits& limits);
  /// After the run.
  Finding finding(const Outcome& outcome) const;

 private:
  bool is_manager() const { return validator_.protocol == Protocol::cms && output_ == nullptr; }
  void prepare(const Scratch& scratch) const;
  void add_submitted_files(const Scratch& scratch) const;
  void collect(const Scratch& scratch, Bytes most);

  const Validator& validator_;
  const Program& program_;
  const TestCase& test_;
  const Fd* output_;
  FeedbackFiles& feedback_;
  const Program* submission_;
  std::shared_ptr<Fd> handed_on_;
  std::string printed_score_;
};

}  // namespace judge
