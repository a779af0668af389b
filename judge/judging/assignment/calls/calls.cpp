#include "judging/assignment/calls/calls.hpp"
namespace judge {
std::vector<Build> build_calls(CaseJudge&, const BuildRequest&, std::span<const TestCase* const>) {
  throw Error("not built yet");
}
void record_call(const TestContext&, const fs::path&) { throw Error("not built yet"); }
CaseResult judge_call(const TestContext&) { throw Error("not built yet"); }
}  // namespace judge
