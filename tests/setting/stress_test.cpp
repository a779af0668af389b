#include "base/archive.hpp"
#include "base/text.hpp"
#include "support/command.hpp"

namespace judge::test {
namespace {

using testing::HasSubstr;

// The task throughout: print the greatest of some numbers.
const std::string greatest_shape = "- line: {N: 1..50}\n- line: {A: {array: N, of: -1000..1000}}\n";

std::string greatest_in_c(const std::string& start, const std::string& extra = "") {
  return "#include <stdio.h>\nint main(void) {\n  int n, a, best = " + start + R"(;
  scanf("%d", &n);
  for (int i = 0; i < n; i++) {
    scanf("%d", &a);
    if (a > best) best = a;
  }
  )" + extra +
         "\n  printf(\"%d\\n\", best);\n}\n";
}

const std::string right_in_c = greatest_in_c("-1000");
const std::string forgets_negatives = greatest_in_c("0");
// So that a busy machine does not cut searching or shrinking short.
const std::string patiently = " --seconds 600";

class Stress : public testing::Test {
 protected:
  Ran judge(const std::string& arguments) const {
    return run_judge(split_words(arguments), {folder.path()});
  }

  void make_package(const std::string& secret) const {
    folder.write("p/problem.yaml",
                 "problem_format_version: 2025-09\nname: P\nlimits: {time_limit: 1}\n");
    folder.write("p/generators/input.yaml", greatest_shape);
    folder.write("p/generators/generators.yaml",
                 "data:\n  secret:\n    data:\n      # Mine.\n      - " + secret + "\n");
    folder.write("p/submissions/accepted/right.c", right_in_c);
  }

  Folder folder{
      {"right.c", right_in_c}, {"wrong.c", forgets_negatives}, {"shape.yaml", greatest_shape}};
};

TEST_F(Stress, ShrinksAFailureWithNoPackage) {
  const Ran ran =
      judge("stress wrong.c --reference right.c --input shape.yaml --json --save" + patiently);
  ASSERT_EQ(ran.exit_code, 1) << ran;
  EXPECT_EQ(ran.json()["verdict"], "WA");
  EXPECT_EQ(ran.json()["input"], "1\n-1\n");
  EXPECT_EQ(ran.json()["expected"], "-1\n");
  EXPECT_EQ(ran.json()["actual"], "0\n");
  EXPECT_EQ(judge("run . wrong.c").exit_code, 1);
  EXPECT_EQ(judge("run . right.c").exit_code, 0);
}

TEST_F(Stress, SaysWhichFileToSaveBesideTheSource) {
  EXPECT_THAT(judge("stress wrong.c").err, HasSubstr("save input.yaml beside wrong.c, or pass"));
  folder.write("input.yml", greatest_shape);
  EXPECT_THAT(judge("stress wrong.c").err, HasSubstr("rename input.yml to input.yaml"));
  folder.write("input.yaml", greatest_shape);
  EXPECT_THAT(judge("stress wrong.c").err,
              HasSubstr("brute.cpp or the like beside wrong.c, or pass"));
}

TEST_F(Stress, KeepsTheKindOfFailureWhileShrinking) {
  folder.write("crash.c",
               greatest_in_c("-1000", "if (n > 2) return 3; if (n < 3 && a == 0) best = 7;"));
  folder.write("shape.yaml", "- line: {N: 1..50}\n- line: {A: {array: N, of: 0..1e9}}\n");
  folder.write("gen.py", "print(5)\nprint(9, 8, 7, 6, 5)\n");
  const Ran ran =
      judge("stress crash.c --reference right.c --input shape.yaml --generator gen.py --json" +
            patiently);
  EXPECT_EQ(ran.json()["verdict"], "RTE") << ran;
  EXPECT_EQ(ran.json()["input"], "3\n0 0 0\n");
}

TEST_F(Stress, ASeedRepeatsTheSearchWhateverTheJobs) {
  folder.write(
      "gen.py",
      "import random, sys\nrandom.seed(sys.argv[1])\nprint(1)\nprint(random.randint(-200, 900))\n");
  const auto input_with = [&](const std::string& options) {
    return judge("stress wrong.c --reference right.c --generator gen.py --json " + options +
                 patiently)
        .json()["input"];
  };
  const auto first = input_with("--seed 5 -j 1");
  EXPECT_THAT(first.get<std::string>(), testing::StartsWith("1\n-"));
  EXPECT_EQ(input_with("--seed 5 -j 3"), first);
  EXPECT_NE(input_with("--seed 6"), first);
}

TEST_F(Stress, DecidesByTheFoldersOwnChecker) {
  folder.write("input.yaml", greatest_shape);
  folder.write("problem.yaml", "checker: check.c\n");
  folder.write("check.c", "int main(void) { return 0; }\n");
  const Ran ran =
      judge("stress . wrong.c --reference right.c --seconds 600 --max-inputs 20 --json");
  EXPECT_EQ(ran.exit_code, 0) << ran;
  EXPECT_GT(ran.json()["comparisons"], 0);
}

TEST_F(Stress, LeavesOutWhatIsTooLargeForABruteForce) {
  folder.write("brute.c", greatest_in_c("-1000", "for (volatile int slow = n > 5; slow;) {}"));
  const Ran ran = judge(
      "stress right.c --reference brute.c --input shape.yaml --time-limit 0.2 --seed 1 --seconds "
      "600 --max-inputs 40");
  EXPECT_EQ(ran.exit_code, 0) << ran;
  EXPECT_THAT(ran.err, HasSubstr("the reference gets TLE on larger inputs"));
}

TEST_F(Stress, BlamesABrokenReferenceAndNotTheSubmission) {
  folder.write("broken.c", "int main(void) { return 1; }\n");
  const Ran ran = judge("stress right.c --reference broken.c --input shape.yaml");
  EXPECT_EQ(ran.exit_code, 2);
  EXPECT_THAT(ran.err, HasSubstr("the reference itself gets RTE"));
  EXPECT_THAT(judge("stress wrong.c --reference right.c").err, HasSubstr("--input"));
}

TEST_F(Stress, HoldsCounterexamplesToThePackagesValidatorsAndSavesThem) {
  make_package("one: {in: \"1\\n5\"}");
  folder.write("p/input_validators/not_small.c",
               "#include <stdio.h>\nint main(void) { int n, a; scanf(\"%d %d\", &n, &a); return a "
               "< 0 && a > -7 ? 43 : 42; }\n");
  const std::string before = folder.read("p/generators/generators.yaml");
  ASSERT_EQ(judge("run p wrong.c").exit_code, 0);
  const Ran ran = judge("stress p wrong.c --save --seed 1 --json" + patiently);
  EXPECT_EQ(ran.json()["input"], "1\n-7\n") << ran;
  EXPECT_THAT(folder.read("p/generators/generators.yaml"), testing::StartsWith(before));
  EXPECT_EQ(judge("run p wrong.c").exit_code, 1);
}

TEST_F(Stress, UsesThePackagesSeededGeneratorsWithoutAShape) {
  make_package("one: gen.py {seed}");
  fs::remove(folder / "p/generators/input.yaml");
  folder.write("p/generators/gen.py", "import sys\nprint(1)\nprint(-1 - int(sys.argv[1]) % 900)\n");
  const Ran ran = judge("stress p wrong.c --json");
  EXPECT_EQ(ran.json()["verdict"], "WA") << ran;
}

TEST_F(Stress, TakesNoAnswerFromAReferenceThatPutsItElsewhere) {
  folder.write("cow.py", "open('cow.out', 'w').write(open('cow.in').read())\n");
  folder.write("echo.py", "print(input())\n");
  folder.write("gen.py", "import sys\nprint(sys.argv[1])\n");
  folder.write("own.txt", "1\n");
  for (const std::string command :
       {"stress --generator gen.py --save --max-inputs 2", "run --input own.txt"}) {
    const Ran printed =
        judge(command + " cow.py --reference echo.py --input-file cow.in --output-file cow.out");
    EXPECT_EQ(printed.exit_code, 2) << printed;
    EXPECT_THAT(printed.err, HasSubstr("prints its output instead of writing cow.out"));
    const Ran written = judge(command + " echo.py --reference cow.py --input-file cow.in");
    EXPECT_EQ(written.exit_code, 2) << written;
    EXPECT_THAT(written.err, HasSubstr("it writes cow.out"));
  }
  for (const auto& file : fs::directory_iterator(folder.path()))
    EXPECT_NE(file.path().extension(), ".ans");
  EXPECT_THAT(judge("run cow.py --input own.txt --input-file cow.in --json").json()["advice"],
              HasSubstr("add --output-file cow.out"));
}

TEST_F(Stress, SaysWhenTheInputsDoNotFollowFromTheSeed) {
  const auto stress = [&](const std::string& program, const std::string& number) {
    folder.write("gen.py", "import random, sys\nprint(1)\nprint(" + number + ")\n");
    return judge("stress " + program +
                 " --reference right.c --generator gen.py --seed 5 --seconds 600 --max-inputs 4");
  };
  const Ran same = stress("wrong.c", "7");
  EXPECT_THAT(same.out, HasSubstr("4 inputs (only 1 different)")) << same;
  EXPECT_THAT(same.err, HasSubstr("the same input for every seed"));
  const Ran unseeded = stress("wrong.c", "-random.randint(1, 10**9)");
  EXPECT_EQ(unseeded.exit_code, 1) << unseeded;
  EXPECT_THAT(unseeded.out, testing::Not(HasSubstr("--seed")));
  EXPECT_THAT(unseeded.err, HasSubstr("different inputs for the same seed"));
  const Ran seeded = stress("wrong.c", "-1 - int(sys.argv[1]) % 999");
  EXPECT_THAT(seeded.out, HasSubstr("--seed 5 repeats this"));
  EXPECT_THAT(seeded.err, testing::Not(HasSubstr("generator")));
}

using Harden = Stress;

TEST_F(Harden, FindsHolesWithProofAndClosesThem) {
  make_package("one: {in: \"1\\n5\"}");
  folder.write("p/submissions/wrong_answer/zero.c", forgets_negatives);
  const Ran ran = judge("harden p --save --seed 1 --seconds 600 --max-inputs 20 --json");
  ASSERT_EQ(ran.exit_code, 1) << ran;
  std::vector<std::string> changes;
  const auto holes = ran.json()["holes"];
  for (const auto& hole : holes) {
    EXPECT_NE(hole["expected"], hole["actual"]);
    changes.push_back(hole.value("after", hole["program"]));
  }
  EXPECT_THAT(changes, testing::IsSupersetOf({"if (1) best = a;", "wrong_answer/zero.c"}));
  EXPECT_THAT(changes, testing::Not(testing::Contains("if (a >= best) best = a;")));
  EXPECT_LE(ran.json()["saved"].size(), holes.size());
  EXPECT_EQ(judge("run p wrong.c").exit_code, 1);
}

TEST_F(Harden, ChangesCppJavaAndPython) {
  make_package("one: {in: \"1\\n5\"}");
  const std::vector<std::pair<std::string, std::string>> solutions{
      {"a.cpp", right_in_c},
      {"a.py",
       "input()\nbest, *rest = map(int, input().split())\nfor a in rest:\n  if a > best:\n    best "
       "= a\nprint(best)\n"},
      {"A.java", R"(class A { public static void main(String[] x) throws Exception {
  var in = new java.io.StreamTokenizer(System.in); in.nextToken(); in.nextToken();
  int best = (int) in.nval;
  while (in.nextToken() != in.TT_EOF) {
    if (in.nval > best) best = (int) in.nval;
  }
  System.out.println(best); } })"}};
  for (const auto& [name, source] : solutions) {
    folder.write(name, source);
    const Ran ran = judge("harden p --seed 1 --seconds 600 --max-inputs 20 --solution " + name);
    EXPECT_THAT(lowercase(ran.out), testing::ContainsRegex("\\+ if \\(?(true|false)")) << ran;
  }
}

TEST_F(Harden, CountsWhatOnlyALargeCaseCatches) {
  folder.write("q/1.in", "1\n5\n");
  folder.write("q/1.ans", "5\n");
  folder.write("q/2.in", "3\n-3 -1 -2" + std::string(70'000, ' ') + "\n");
  folder.write("q/2.ans", "-1\n");
  const std::string command =
      "harden q --solution right.c --reference right.c --input shape.yaml --seed 1 --seconds 600 "
      "--max-inputs 12";
  const Ran ran = judge(command);
  EXPECT_THAT(ran.out, testing::ContainsRegex("the data catches [1-9][0-9]* of")) << ran;
  EXPECT_THAT(ran.out, testing::Not(HasSubstr("+ if (1) best")));
  folder.write("q/2.ans", "99\n");
  EXPECT_THAT(judge(command).err, HasSubstr("right.c must be accepted"));
}

TEST_F(Harden, StopsAProgramWhenTheTimeIsUpAndSaysSo) {
  folder.write("q/problem.yaml", "time_limit: 600\n");
  folder.write("q/1.in", "1\n5\n");
  folder.write("q/1.ans", "5\n");
  folder.write("q/2.in", "51\n" + std::string(70'000, ' ') + "\n");
  folder.write("q/2.ans", "0\n");
  folder.write("class/ada.py",
               "import time\nif int(input()) > 50: time.sleep(600)\n"
               "print(max(map(int, input().split())))\n");
  const Ran ran = judge(
      "harden q --submissions class --reference right.c --input shape.yaml --seconds 8 "
      "--max-inputs 2");
  EXPECT_THAT(ran.out, HasSubstr("Out of time: no hole among the 0 of 1 program")) << ran;
}

TEST_F(Harden, TriesAClassesAcceptedPrograms) {
  make_package("one: {in: \"1\\n5\"}");
  folder.write("class/ada.c", right_in_c);
  folder.write("class/bob.c", forgets_negatives);
  folder.write("class/cy.c", "int main(void) { return 0; }\n");
  const Ran ran =
      judge("harden p --submissions class --seed 1 --seconds 600 --max-inputs 20 --json");
  ASSERT_EQ(ran.json()["holes"].size(), 1) << ran;
  EXPECT_EQ(ran.json()["holes"][0]["program"], "bob");
  EXPECT_EQ(ran.json()["caught"], 1);
  EXPECT_EQ(ran.json()["unbroken"], 1);
}

using Shapes = Stress;

TEST_F(Shapes, ValidateCasesAndReportUnreachedBounds) {
  make_package("one: input.yaml N=max A=min");
  EXPECT_THAT(judge("verify p").out, HasSubstr("input.yaml:1: no case has N at its least, 1"));
  make_package("one: {in: \"1\\n1001\"}");
  const Ran ran = judge("generate p");
  EXPECT_NE(ran.exit_code, 0);
  EXPECT_THAT(ran.out + ran.err,
              HasSubstr("line 2, column 1: A is 1001, but must be at most 1000"));
}

TEST_F(Shapes, AnExportCarriesAValidatorThatStandsAlone) {
  make_package("all: input.yaml suite");
  ASSERT_EQ(judge("export p --out p.zip").exit_code, 0);
  extract_archive(folder / "p.zip", folder / "q");
  fs::remove_all(folder / "q/generators");
  folder.write("q/data/invalid_input/long.in", "1\n1 1\n");
  const Ran ran = judge("verify q");
  EXPECT_THAT(ran.out, testing::ContainsRegex("ok +inputs +[0-9]+ inputs, 1 validator")) << ran;
}

TEST_F(Stress, HardenNamesAWrongSubmissionThatNothingCatches) {
  make_package("all: input.yaml suite");
  folder.write("p/submissions/wrong_answer/rare.c",
               greatest_in_c("-1000", "if (n == 51) best = 0;"));
  folder.write("plain.py", "input()\nprint(max(map(int, input().split())))\n");
  const Ran ran = judge("harden p --solution plain.py --max-inputs 5 --seed 1 --json" + patiently);
  EXPECT_EQ(ran.exit_code, 1) << ran;
  EXPECT_EQ(ran.json()["passing_submissions"], nlohmann::json{"wrong_answer/rare.c"});
}

TEST_F(Stress, SavingACaseAgainKeepsTheUsersEditOfIt) {
  const std::string command =
      "stress wrong.c --reference right.c --input shape.yaml --json --save" + patiently;
  const fs::path answer =
      fs::path(judge(command).json()["saved"].at(0).get<std::string>()).replace_extension(".ans");
  folder.write(answer, "mine\n");
  EXPECT_THAT(judge(command).err, HasSubstr("differs from what --save would write"));
  EXPECT_EQ(folder.read(answer), "mine\n");
}

}  // namespace
}  // namespace judge::test
