#include "judging/assignment/runs/runs.hpp"
namespace judge {
void record_run(const TestContext&, const fs::path&) { throw Error("not built yet"); }
CaseResult judge_run(const TestContext&) { throw Error("not built yet"); }
}  // namespace judge
