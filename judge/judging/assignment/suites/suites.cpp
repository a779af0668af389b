#include "judging/assignment/suites/suites.hpp"
namespace judge {
std::map<std::string, fs::path> suite_files(CaseJudge&, const TestCase&) {
  throw Error("not built yet");
}
Build build_suite(CaseJudge&, const BuildRequest&, const TestCase&) {
  throw Error("not built yet");
}
void record_suite(const TestContext&, const fs::path&) { throw Error("not built yet"); }
std::vector<TestCase> cases_of_suite(const TestCase&) { throw Error("not built yet"); }
std::map<std::string, CaseResult> judge_suite(const TestContext&) { throw Error("not built yet"); }
}  // namespace judge
