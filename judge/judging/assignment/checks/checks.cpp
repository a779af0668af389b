#include "judging/assignment/checks/checks.hpp"
namespace judge {
CaseResult judge_check(Engine&, SubmissionBuilds&, const TestCase&,
                       std::span<const std::optional<CaseResult>>, const JudgeOptions&) {
  throw Error("not built yet");
}
}  // namespace judge
