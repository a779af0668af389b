// What `judge new` writes, and the worked examples.
#include "support/assignment.hpp"

namespace judge::test {
namespace {

// A busy machine may bring the model near its time limit, which is the one warning allowed.
void expect_flawless(const fs::path& assignment) {
  const Ran ran = run_judge({"verify", assignment, "--json"});
  ASSERT_EQ(ran.exit_code, 0) << ran;
  const nlohmann::json problem = ran.json()["problems"][0];
  for (const auto& check : problem["checks"])
    EXPECT_TRUE(check["name"] == "time limit" || check["warnings"].empty()) << check;
  EXPECT_EQ(problem["submissions"][2]["name"], "starter");
  EXPECT_EQ(problem["submissions"][2]["score"], 0);
}

class InEachLanguage : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    const bool needs_java = GetParam() == "java" || GetParam() == "linked-list";
    if (needs_java && run_program({"sh", "-c", "command -v javac"}).exit_code != 0)
      GTEST_SKIP() << "Java is not installed";
  }
};

class NewAssignment : public InEachLanguage {};
INSTANTIATE_TEST_SUITE_P(, NewAssignment, testing::Values("python", "java", "c", "cpp"));

TEST_P(NewAssignment, Verifies) {
  const Folder folder;
  const Ran made = run_judge({"new", "Bo's lab: #3", "--assignment", GetParam()}, {folder.path()});
  EXPECT_THAT(made.out, testing::HasSubstr(R"(cd 'Bo'\''s lab: #3')")) << made;
  expect_flawless(folder / "Bo's lab: #3");
}

TEST(NewAssignmentFolder, IsNeverWrittenOver) {
  const Folder folder{{"lab/statement.md", "mine"}};
  EXPECT_EQ(run_judge({"new", folder / "lab", "--assignment", "c"}).exit_code, 2);
  EXPECT_EQ(folder.read("lab/statement.md"), "mine");
  EXPECT_FALSE(fs::exists(folder / "lab/assignment.yaml"));
}

class WorkedExample : public InEachLanguage {};
INSTANTIATE_TEST_SUITE_P(, WorkedExample,
                         testing::Values("statistics", "linked-list", "heap", "grep"));

TEST_P(WorkedExample, Verifies) {
  expect_flawless(source_root() / "examples/assignments" / GetParam());
}

}  // namespace
}  // namespace judge::test
