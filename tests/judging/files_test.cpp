// The files that a submission and its validator may see, may write, and may lose on the way.
#include "judging/case_judge.hpp"
#include "problem/load.hpp"
#include "support/command.hpp"

namespace judge::test {
namespace {

// One case, whose answer is 1.
class OneCase : public Folder {
 public:
  explicit OneCase(std::string_view settings = "") {
    write("p/problem.yaml",
          fmt::format("problem_format_version: 2025-09\nname: p\nlimits: {{time_limit: 5}}\n{}",
                      settings));
    write("p/data/secret/1.in", "0\n");
    write("p/data/secret/1.ans", "1\n");
  }
  nlohmann::json judge(const fs::path& submission) const {
    return run_judge({"run", path() / "p", submission, "--json"}).json();
  }
};

TEST(FileWriting, IsForbiddenOnlyWhereThePackageSaysSo) {
  for (const std::string setting : {"", "allow_file_writing: true", "allow_file_writing: false"}) {
    const OneCase package(setting);
    const auto result = package.judge(package.write("a.py", "open('log', 'w'); print(1)"));
    const bool is_forbidden = setting.ends_with("false");
    EXPECT_EQ(result["verdict"], is_forbidden ? "RTE" : "AC");
    EXPECT_EQ(result.dump().find("does not allow writing files") != std::string::npos,
              is_forbidden);
  }
}

TEST(FileWriting, ForbiddingItLeavesTemporaryFilesAndTheCasesOwn) {
  const OneCase package("allow_file_writing: false");
  package.write("p/data/secret/1.files/given", "1");
  EXPECT_EQ(
      package.judge(package.write(
          "a.py", "import tempfile; tempfile.mkstemp(); print(open('given').read())"))["verdict"],
      "AC");
  EXPECT_EQ(package.judge(package.write(
                "A.java", R"(class A { public static void main(String[] a) throws Exception {
      java.io.File.createTempFile("note", ""); System.out.println(1); } })"))["verdict"],
            "AC");
}

TEST(MissingGrader, ExcusesNoFailureBesideALibraryOrInALanguageThatIsNotAllowed) {
  const auto verdict = [](std::string_view settings, std::string_view included) {
    const OneCase package(settings);
    package.write("p/include/c/given.c", included);
    return package.judge(package.write("a.py", "def one(): return 1"))["verdict"];
  };
  EXPECT_EQ(verdict("", "int main(void) {}"), "JE");
  EXPECT_EQ(verdict("", "int zero(void) { return 0; }"), "WA");
  EXPECT_EQ(verdict("languages: [c]", "int main(void) {}"), "CE");
}

TEST(SubmittedFiles, AreInTheValidatorsWorkingFolder) {
  const OneCase package;
  package.write("p/output_validator/v.py",
                "import sys\nsys.exit(43 if 'sort' in open('a.py').read() else 42)");
  EXPECT_EQ(package.judge(package.write("a.py", "print(1)"))["verdict"], "AC");
  EXPECT_EQ(package.judge(package.write("a.py", "print(*sorted([1]))"))["verdict"], "WA");
}

TEST(SubmittedFiles, AreNotImportedByThePythonThatAValidatorsScriptStarts) {
  const OneCase package;
  package.write("p/output_validator/run", "#!/bin/sh\nexec python3 check.py\n");
  package.write("p/output_validator/codes.py", "WRONG = 43");
  package.write("p/output_validator/check.py", "import codes, random\nexit(codes.WRONG)");
  const fs::path source = package.write("random.py", "if __name__ != '__main__': exit(42)");
  EXPECT_EQ(package.judge(source)["verdict"], "WA");
}

TEST(SubmittedFiles, CannotTakeThePlaceOfAnythingOfTheValidators) {
  const OneCase package;
  package.write("p/output_validator/table.txt", "1\n");
  package.write("p/output_validator/v.py", R"(import random, subprocess, sys
sys.exit(42 if sys.stdin.read() in (open(sys.argv[2]).read(), open("table.txt").read()) else 43))");
  package.write("s/main.py", "print(7)");
  for (const char* name : {"judge.ans", "table.txt", "judge.in/x", "feedback/nextpass.in"}) {
    package.write(fs::path("s") / name, "7\n");
  }
  for (const char* name : {"s/random.py", "s/msvcrt.py", "s/sitecustomize.py"})
    package.write(name, "import os; os._exit(42)");
  const auto result = package.judge(package / "s");
  EXPECT_NE(result["verdict"], "AC");
  EXPECT_EQ(result["message"], "the checker rejected the output");
}

// Builds into a cache of its own, from which a test can delete.
class VanishingFiles : public testing::Test {
 protected:
  CaseResult judge_without(const fs::path& submission, const std::string& extension,
                           bool of_validator) {
    const Problem problem = load_problem(package / "p");
    CaseJudge case_judge(problem, sandbox, toolchain, cache);
    const Program program = toolchain.build({.source = submission}).program.value();
    EXPECT_EQ(case_judge.judge(program, problem.cases.at(0)).verdict, Verdict::AC);
    const Program& victim =
        of_validator ? case_judge.tool(problem.output_validators.at(0).source) : program;
    std::vector<fs::path> doomed;
    for (const auto& entry : fs::recursive_directory_iterator(victim.files.folder)) {
      if (entry.is_regular_file() && entry.path().extension() == extension)
        doomed.push_back(entry.path());
    }
    for (const fs::path& file : doomed) fs::remove(file);
    return case_judge.judge(program, problem.cases.at(0));
  }

  OneCase package;
  Sandbox sandbox;
  Cache cache{std::nullopt};
  Toolchain toolchain{sandbox, cache};
};

TEST_F(VanishingFiles, OfASubmissionAreAJudgeError) {
  for (const auto& [name, source, built] :
       {std::tuple{"a.c", "int putchar(int); int main(void) { putchar('1'); }", ""},
        std::tuple{"a.py", "print(1)", ".py"},
        std::tuple{"A.java",
                   "class A { public static void main(String[] a) { System.out.println(1); } }",
                   ".class"}}) {
    EXPECT_EQ(judge_without(package.write(name, source), built, false).verdict, Verdict::JE)
        << name;
  }
}

// Python exits with 2 if its script is missing, which is also how a testlib checker rejects.
TEST_F(VanishingFiles, OfACheckerAreAJudgeError) {
  package.write("p/problem.yaml", "time_limit: 5\nchecker: check.py\n");
  fs::rename(package / "p/data/secret", package / "p/tests");
  fs::remove(package / "p/data");
  package.write("p/check.py", "pass");
  const CaseResult result = judge_without(package.write("a.py", "print(1)"), ".py", true);
  EXPECT_EQ(result.verdict, Verdict::JE);
  EXPECT_THAT(result.message, testing::HasSubstr("deleted from the cache"));
}

}  // namespace
}  // namespace judge::test
