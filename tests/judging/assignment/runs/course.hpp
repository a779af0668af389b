// An assignment judged in this process, so that a test sees all of each result.
#pragma once

#include <cstdlib>

#include "base/text.hpp"
#include "judging/judge_submission.hpp"
#include "support/assignment.hpp"
#include "testdata/open_problem.hpp"

namespace judge::test {

class Course : public Folder {
 public:
  using Folder::Folder;

  std::vector<CaseResult> results(const Files& submission, std::optional<Tier> tier = {}) const {
    const Folder folder;
    for (const auto& [name, content] : submission) folder.write(name, content);
    setenv("JUDGE_CACHE_DIR", shared_cache().c_str(), 1);
    Observer silent;
    Engine engine({.tier = tier}, silent);
    const Problem problem = open_problem(engine, path());
    CaseJudge case_judge(problem, engine.sandbox, engine.toolchain, engine.cache);
    return judge_submission(engine, case_judge,
                            case_judge.submission_request({.location = folder.path()}))
        .cases;
  }

  /// Why nobody can be marked.
  std::string refusal() const {
    return error_of([&] { results({{"main.py", "pass"}}); });
  }
};

/// As in "AC WA AC".
inline std::string verdicts_of(const std::vector<CaseResult>& results) {
  std::vector<std::string> codes;
  codes.reserve(results.size());
  for (const CaseResult& result : results) codes.emplace_back(to_string(result.verdict.value()));
  return join(codes, " ");
}

/// For a failed expectation.
inline std::string messages_of(const std::vector<CaseResult>& results) {
  std::string all;
  for (const CaseResult& result : results) all += result.name + ": " + result.message + '\n';
  return all;
}

inline bool is_installed(const std::string& tool) {
  return run_program({"sh", "-c", "command -v " + tool}).exit_code == 0;
}

}  // namespace judge::test
