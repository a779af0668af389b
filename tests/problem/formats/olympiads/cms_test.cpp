#include "base/text.hpp"
#include "support/command.hpp"
#include "support/packages.hpp"

namespace judge::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

const std::string on_streams = "name: twice\ntime_limit: 2\ninfile: \"\"\noutfile: \"\"\n";

/// "Print twice the number", in three subtasks of which the last includes the second.
class CmsTask : public Package {
 public:
  CmsTask() {
    write("task.yaml", on_streams);
    write("gen/GEN",
          "#ST: 0\n#COPY: att/example.txt\n\n#ST: 30\n#STNAME: small\n2 # a comment\n3\n"
          "#ST: 70\n#STNAME: large\n#STDEP: small\n500\n");
    write("att/example.txt", "1\n");
    write("gen/generator.sh", "echo $1");
    write("sol/solution.sh", "read n; echo $((2 * n))");
  }

  /// Judges a shell script that has read n.
  nlohmann::json run(const std::string& script) const {
    const Folder own{{"own.sh", "read n; " + script}};
    return run_judge({"run", path(), own / "own.sh", "--json"}).json();
  }
};

std::vector<std::string> names_of_cases(const Problem& problem) {
  std::vector<std::string> names;
  names.reserve(problem.cases.size());
  for (const TestCase& test : problem.cases) names.push_back(test.name);
  return names;
}

TEST(Cms, ASubtaskHasTheTestsOfThoseItDependsOn) {
  const CmsTask task;
  const Problem problem = task.load();
  EXPECT_THAT(names_of_cases(problem), ElementsAre("subtask1/000", "small/001", "small/002",
                                                   "large/001", "large/002", "large/003"));
  EXPECT_EQ(std::ranges::count(problem.cases, true, &TestCase::full_feedback), 1);
  EXPECT_EQ(task.run("echo $((2 * n))")["score"], 100);
  EXPECT_EQ(task.run("echo $((2 * n % 100))")["score"], 30);
  EXPECT_EQ(task.run("echo $((n == 3 ? 0 : 2 * n))")["score"], 0);
  EXPECT_FALSE(fs::exists(task / "input"));
}

TEST(Cms, FilesSavedOnWindowsReadTheSame) {
  const CmsTask task;
  const auto clean = names_of_cases(task.load());
  task.write("gen/GEN", "\xef\xbb\xbf" + replace_all(task.read("gen/GEN"), "\n", " \r\n"));
  EXPECT_EQ(names_of_cases(task.load()), clean);
}

TEST(Cms, ANameThatNoFileCanHaveIsAnError) {
  const CmsTask task;
  task.write("gen/GEN", "#COPY: " + std::string(300, 'x'));
  EXPECT_THAT(error_of([&] { task.load(); }), HasSubstr("xxx: File name too long"));
}

TEST(Cms, TheCheckersScoreIsAShareOfTheSubtask) {
  const CmsTask task;
  task.write("check/checker.sh", R"sh(
if cmp -s $2 $3; then echo 1.0
elif cmp -s $1 $3; then echo 0.5; echo translate:partial >&2
elif grep -q odd $3; then echo seven
else echo 0; echo "wanted $(cat $2)" >&2; fi)sh");
  EXPECT_EQ(task.run("echo $((n < 100 ? 2 * n : n))")["score"], 65);
  EXPECT_THAT(task.run("echo 0").dump(), HasSubstr("wanted 2"));
  EXPECT_EQ(task.run("echo odd")["verdict"], "JE");
}

TEST(Cms, VerifyHoldsSolutionsToTheirChecks) {
  const CmsTask task;
  const std::string code = "read n; echo $((2 * n % 100))\n";
  task.write("sol/small.sh", code + "# @check-accepted: small\n# @check-wrong-answer: l*\n");
  task.write("sol/solution.py", "print(2 * int(input()))");
  task.write("sol/unchecked.sh", "exit 1");
  const Ran kept = run_judge({"verify", task.path()});
  EXPECT_EQ(kept.exit_code, 0) << kept;
  task.write("sol/small.sh", code + "# @check-accepted: *\n");
  const Ran broken = run_judge({"verify", task.path()});
  EXPECT_EQ(broken.exit_code, 1);
  EXPECT_THAT(broken.out, AllOf(HasSubstr("large/003"), HasSubstr("sol/small.sh:2")));
}

TEST(Cms, TheValidatorIsToldTheSubtask) {
  const CmsTask task;
  task.write("gen/limits.py", "most = {1: 1, 2: 2, 3: 500}");
  task.write("gen/validator.py", R"(import os, sys, limits
if int(open(sys.argv[1]).read()) > limits.most[int(sys.argv[2])]:
    sys.exit("too large for " + os.environ["TM_SUBTASK_NAME"]))");
  EXPECT_THAT(run_judge({"generate", task.path()}).err,
              AllOf(HasSubstr("small/002: gen/GEN:7"), HasSubstr("too large for small")));
}

TEST(Cms, GenerateWritesWhatIsMissingAndReplacesNothing) {
  const CmsTask task;
  EXPECT_EQ(run_judge({"generate", task.path()}).exit_code, 0);
  EXPECT_EQ(task.read("output/output3.txt"), "1000\n");
  EXPECT_EQ(run_judge({"generate", task.path(), "--check"}).exit_code, 0);

  task.write("gen/generator.sh", "echo $(($1 + 1))");
  EXPECT_THAT(run_judge({"generate", task.path()}).err, HasSubstr("delete that"));
  EXPECT_EQ(task.read("input/input3.txt"), "500\n");
  const std::string fails_on_500 = "echo $((n == 500 ? 0 : 2 * n))";
  EXPECT_EQ(task.run(fails_on_500)["score"], 100);
  task.write("gen/generator.sh", "exit 1");
  EXPECT_EQ(task.run(fails_on_500)["score"], 30);
}

TEST(Cms, AGraderIsBuiltWithEachSubmission) {
  const Package task{
      {"task.yaml", "name: twice\ntime_limit: 2\n"},
      {"input/input0.txt", "4\n"},
      {"sol/twice.h", "int twice(int n);\n"},
      {"sol/grader.c", R"(#include <stdio.h>
#include "twice.h"
int main(void) {
#ifdef EVAL
  freopen("input.txt", "r", stdin);
  freopen("output.txt", "w", stdout);
#endif
  int n;
  scanf("%d", &n);
  printf("%d\n", twice(n));
})"},
      {"sol/grader.py",
       "from twice import twice\n"
       "print(twice(int(open('input.txt').read())), file=open('output.txt', 'w'))\n"},
      {"sol/solution.c", "#include \"twice.h\"\nint twice(int n) { return 2 * n; }\n"}};
  const Folder own{{"mine.py", "def twice(n): return n + n"},
                   {"mine.c", "#include \"twice.h\"\nint twice(int n) { return n; }\n"}};
  const Ran right = run_judge({"run", task.path(), own / "mine.py"});
  EXPECT_EQ(right.exit_code, 0) << right;
  EXPECT_THAT(run_judge({"run", task.path(), own / "mine.c"}).out, HasSubstr("expected 8, got 4"));
}

TEST(Cms, APythonGraderFindsASubmissionOfAnyName) {
  const std::string code = "from maths import factor\ndef twice(n): return factor * n\n";
  for (const std::string start : {"from twice import twice", "from solution import twice",
                                  "twice = __import__('twice').twice"}) {
    const Package task{
        {"task.yaml", on_streams},
        {"input/input0.txt", "4\n"},
        {"output/output0.txt", "8\n"},
        {"sol/grader.py", "\xef\xbb\xbf" + start + "\r\nprint(twice(int(input())))"}};
    for (const char* name : {"mine.py", "twice.py", "grader.py"}) {
      const Folder own{{name, code}, {"maths.py", "factor = 2"}};
      const Ran ran = run_judge({"run", task.path(), own / name});
      EXPECT_EQ(ran.exit_code, 0) << start << ", " << name << ": " << ran;
    }
  }
}

TEST(Cms, AWrongSubmissionToAPythonGraderGetsItsMark) {
  const Package task{{"task.yaml", on_streams},
                     {"input/input0.txt", "4\n"},
                     {"output/output0.txt", "8\n"},
                     {"sol/grader.py", "from twice import twice\nprint(twice(int(input())))"}};
  const Folder course{{"class/ann.py", "def twice(n): return n"},
                      {"class/cy.py", "def twice(n) return n"},
                      {"class/bob/mine.py", "def twice(n): return 2 * n"}};
  const Ran graded = run_judge({"grade", task.path(), course / "class", "--out", course / "out"});
  EXPECT_THAT(course.read("out/grades.csv"),
              AllOf(HasSubstr("ann,0,100,WA,graded"), HasSubstr("bob,100,100,AC,graded"),
                    HasSubstr("cy,0,100,CE,graded")))
      << graded;
}

TEST(Cms, AFunctionInALanguageWithNoGraderGetsNoMarkButAProgramDoes) {
  const Package task{
      {"task.yaml", on_streams},
      {"input/input0.txt", "4\n"},
      {"output/output0.txt", "8\n"},
      {"sol/grader.cpp",
       "#include <cstdio>\nint twice(int);\nint main() { std::printf(\"%d\", twice(4)); }"}};
  const Folder course{{"class/ann.cpp", "int twice(int n) { return n; }"},
                      {"class/bob.py", "def twice(n): return 2 * n\nprint(twice(1))"},
                      {"class/cy.c", "int twice(int n) { return 2 * n; }"},
                      {"class/di.py", "print(2 * int(input()))"},
                      {"class/ed.py", "print(3 * int(input()))"}};
  const Ran graded = run_judge({"grade", task.path(), course / "class", "--out", course / "out"});
  EXPECT_THAT(
      course.read("out/grades.csv"),
      AllOf(HasSubstr("ann,0,100,WA,graded"), HasSubstr("bob,,100,JE,judge-error"),
            HasSubstr("cy,,100,JE,judge-error"), HasSubstr("di,100,100,AC,graded"),
            HasSubstr("ed,0,100,WA,graded"), HasSubstr("no grader to call it in C, only in cpp")))
      << graded;
}

TEST(Cms, AJavaGraderStartsTheProgramThoughTheSubmissionHasAMain) {
  const auto with_main = [](const std::string& start, const std::string& printed) {
    return start + " public static void main(String[] a) { System.out.println(" + printed +
           "); } }";
  };
  const Package task{{"task.yaml", on_streams},
                     {"input/input0.txt", "4\n"},
                     {"output/output0.txt", "8\n"},
                     {"sol/grader.java", with_main("public class grader {", "twice.of(4)")}};
  const Folder own{{"twice.java",
                    with_main("public class twice { static int of(int n) { return 2 * n; }", "0")}};
  const Ran ran = run_judge({"run", task.path(), own / "twice.java"});
  EXPECT_EQ(ran.exit_code, 0) << ran;
}

TEST(Cms, AnEditToAHeaderInASubfolderIsNoticed) {
  const auto printing = [](const std::string& code) {
    return "#include <stdio.h>\n#include \"lib/k.h\"\nint main(int c, char** v) { " + code + " }\n";
  };
  const Package task{
      {"task.yaml", on_streams},
      {"gen/GEN", "1\n"},
      {"gen/generator.c", printing(R"(printf("%d\n", K);)")},
      {"gen/lib/k.h", "#define K 4"},
      {"sol/solution.c", printing(R"(int n; scanf("%d", &n); printf("%d\n", K * n);)")},
      {"sol/lib/k.h", "#define K 2"}};
  const Folder own{{"own.sh", "echo 0"}};
  const auto report = [&] { return run_judge({"run", task.path(), own / "own.sh"}).out; };
  EXPECT_THAT(report(), HasSubstr("expected 8,"));
  task.write("sol/lib/k.h", "#define K 3");
  EXPECT_THAT(report(), HasSubstr("expected 12,"));
  task.write("gen/lib/k.h", "#define K 5");
  EXPECT_THAT(report(), HasSubstr("expected 15,"));

  const Folder course{{"class/ann.py", "print(0)"}, {"class/bob.py", "print(1)"}};
  const auto graded = [&] {
    const Ran ran = run_judge({"grade", task.path(), course / "class", "--out", course / "out"});
    return ran.out + ran.err;
  };
  task.write("check/checker.c",
             printing(R"(int n; fscanf(fopen(v[3], "r"), "%d", &n); printf("%d\n", n >= K);)"));
  task.write("check/lib/k.h", "#define K 10");
  EXPECT_THAT(graded(), HasSubstr("2 WA"));
  task.write("check/lib/k.h", "#define K 0");
  EXPECT_THAT(graded(), HasSubstr("2 AC"));
}

TEST(Cms, AManagerTalksToTheSubmissionAndScoresIt) {
  const CmsTask task;
  task.write("check/manager.sh", R"sh(exec 5>$2 6<$1
read n; echo $n >&5; read got <&6
if [ "$got" = $((2 * n)) ]; then echo 1; else echo 0; echo "no $got" >&2; fi)sh");
  task.write("sol/solution.sh", "read n <$1; echo $((2 * n)) >$2");
  const Ran verified = run_judge({"verify", task.path()});
  EXPECT_EQ(verified.exit_code, 0) << verified;
  task.write("task.yaml", on_streams + "user_io: std_io");
  EXPECT_EQ(task.run("echo $((2 * n % 100))")["score"], 30);
  EXPECT_EQ(task.run("exit 1")["verdict"], "RTE");
  task.write("task.yaml", on_streams + "num_processes: 2");
  EXPECT_THAT(task.load_error(), HasSubstr("several processes are not supported"));
}

TEST(Cms, TheScoreTypeReplacesTheSubtasks) {
  Package task{{"task.yaml", on_streams}};
  for (const std::string number : {"0", "1", "2", "3"}) {
    task.write("input/input" + number + ".txt", number);
    task.write("output/output" + number + ".txt", number);
  }
  EXPECT_EQ(task.load().cases.at(0).points, 25);
  const std::string grouped = on_streams + "score_type: GroupMin\nscore_type_parameters: ";
  task.write("task.yaml", grouped + "[[40, 1], [60, 3]]");
  EXPECT_THAT(names_of_cases(task.load()),
              ElementsAre("subtask1/000", "subtask2/001", "subtask2/002", "subtask2/003"));
  task.write("task.yaml", grouped + "[[40, '002'], [60, 000|003]]");
  EXPECT_THAT(names_of_cases(task.load()),
              ElementsAre("subtask1/002", "subtask2/000", "subtask2/003"));
  task.write("task.yaml",
             grouped + "[{max_score: 9.0, testcases: ['001', 003], always_show_testcases: false}]");
  EXPECT_THAT(names_of_cases(task.load()), ElementsAre("all/001", "all/003"));
  task.write("task.yaml", grouped + "[{max_score: 9, testcases: ['004']}]");
  EXPECT_THAT(task.load_error(), HasSubstr("there is no such test"));
}

TEST(Cms, FaultsAndWhatIsNotSupportedAreNamed) {
  for (const auto& [file, content, message] :
       {std::tuple("cor/controller.cpp", "", "controller are not supported"),
        {"task.yaml", "", "needs its settings"},
        {"task.yaml", "output_only: true", "output-only tasks are not supported"},
        {"task.yaml", "score_type: GroupMul", "GroupMul is not supported"},
        {"task.yaml", "n_input: 9", "task.yaml:1: `n_input` is 9"},
        {"gen/cases.gen", "", "cases.gen: this list of tests is not supported"},
        {"check/checker", "\177ELF", "built from its source"},
        {"gen/GEN", "1\n#ST: 100\n2", "GEN:2: there are tests before"},
        {"gen/GEN", "#ST: 100\n#STDEP: none\n2", "GEN:2: no subtask"},
        {"gen/GEN", "#COPY: gone.txt", "GEN:1: there is no gone.txt"},
        {"gen/GEN", "#COPY: /etc/passwd", "leads out of the package"},
        {"sol/other.sh", "\n# @check-fast: *", "other.sh:2: write a check"}}) {
    const CmsTask task;
    task.write(file, content);
    EXPECT_THAT(task.load_error(), HasSubstr(message));
  }
}

}  // namespace
}  // namespace judge::test
