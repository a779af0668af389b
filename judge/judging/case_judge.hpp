// The one path from source to verdict, which every workflow shares: build, run, check, decide.
// Any number of threads may use one CaseJudge at once.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "judging/result.hpp"
#include "judging/verdict.hpp"
#include "problem/problem.hpp"
#include "toolchain/toolchain.hpp"

namespace judge {

struct CaseOptions {
  /// In place of the problem's limits.
  std::optional<Seconds> time_limit;
  std::optional<Bytes> memory_limit;
  /// Lets the program go on to this many times the limit, so as to measure how slow it is.
  double overrun = 1;
  /// Lets the case run in a runtime that has already started. Its time is then too low to set a
  /// limit by.
  bool starts_warm = false;
  /// Gathers Evidence when the case does not pass.
  bool evidence = true;
  bool evidence_if_passed = false;
  /// Receives the submission's whole output, as a sealed in-memory file.
  Fd* output = nullptr;
  /// Receives the transcript of an interactive exchange, whatever the verdict.
  std::string* transcript = nullptr;
  /// Sees each run of the submission as it ends, and what it left behind.
  std::function<void(const Scratch&, const Outcome&)> after_run;
  std::stop_token cancel;
};

/// The result of `work`, or JE if that throws anything but Cancelled.
CaseResult faults_as_verdict(const TestCase& test, const std::function<CaseResult()>& work);

class CaseJudge {
 public:
  /// All must outlive the CaseJudge. Validators are built when first needed.
  CaseJudge(const Problem& problem, Sandbox& sandbox, Toolchain& toolchain, Cache& cache);
  ~CaseJudge();

  const Problem& problem() const;
  Sandbox& sandbox() const;
  Toolchain& toolchain() const;
  Cache& cache() const;

  /// How a submission to this problem is built: with its limits, languages and include/ files.
  BuildRequest submission_request(const ProgramSource& submission, bool is_jury = false) const;
  /// The same for a program that the user is working on, which may be one of the package's own.
  BuildRequest own_program_request(const fs::path& source,
                                   const std::optional<std::string>& language = {}) const;
  BuildRequest tool_request(const ProgramSource& source) const;

  /// Builds a generator, validator or other tool of the package, once however often it is asked
  /// for. Throws Error, with the compiler's messages, if it does not build.
  const Program& tool(const ProgramSource& source);
  /// The limits under which validators and other such tools run.
  RunLimits tool_limits() const;

  /// What a submission is held to on a case. The result refers to `program`.
  RunRules rules_for(const Program& program, const TestCase& test,
                     const CaseOptions& options) const;

  /// Runs the program on one case and decides. A fault of the problem or the machine comes back
  /// as JE; only Cancelled is thrown. The case need not be one of the problem's: with Fd::path()
  /// its files can be in memory.
  CaseResult judge(const Program& program, const TestCase& test, const CaseOptions& options = {});
  /// Decides on a given output, a sealed in-memory file, without running a submission.
  CaseResult check(const TestCase& test, const Fd& output);
  /// Covers what all results on this problem depend on: the judge, its sandbox and the rules.
  std::string rules_key();
  /// Covers all that shapes the result of judge(), but not the case's name.
  std::string key_of(const Program& program, const TestCase& test, const CaseOptions& options);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace judge
