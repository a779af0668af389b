// A page never seems to contradict its own mark, and helps with what it cannot show.
#include "classroom/marks/lab.hpp"

namespace judge::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

/// `lab` is a package instead, with the sample 3 and the secret cases 4, 4321 and 5.
class PackageLab : public Lab {
 public:
  explicit PackageLab(const Files& submissions, const std::string& more_yaml = "")
      : Lab(submissions) {
    fs::remove_all(*this / "lab");
    write("lab/problem.yaml",
          "problem_format_version: 2025-09\nname: Twice\nlimits: {time_limit: 1}\n" + more_yaml);
    for (const auto& [name, number] : std::map<std::string, int>{
             {"sample/1", 3}, {"secret/a/1", 4}, {"secret/a/2", 4321}, {"secret/b/1", 5}}) {
      write("lab/data/" + name + ".in", fmt::format("{}\n", number));
      write("lab/data/" + name + ".ans", fmt::format("{}\n", 2 * number));
    }
    write("lab/data/secret/a/2.yaml", "hint: Try four digits\n");
  }
};

std::string heading_of(const std::string& page) {
  const std::size_t end = page.rfind("</h2>");
  const std::size_t start = page.rfind("<h2>", end);
  return page.substr(start, end - start);
}

constexpr const char* fails_the_sample = "read n; echo $((n == 3 ? 0 : 2 * n))\n";

TEST(Explanation, AFailedSampleCostsNothingUnlessAllMustPass) {
  const PackageLab lab(Files{{"al.sh", fails_the_sample}, {"bo.sh", doubles_small}});
  EXPECT_EQ(lab.marks(), "al=100 bo=66.67");
  EXPECT_THAT(heading_of(lab.page_of("al")), HasSubstr("vA\">Full points"));
  EXPECT_THAT(lab.page_of("al"), HasSubstr("Samples earn no points"));
  EXPECT_THAT(lab.page_of("bo"), HasSubstr("cases that passed, not counting samples"));
  EXPECT_EQ(lab.marks({"--all-or-nothing"}), "al=0 bo=0");
  EXPECT_THAT(lab.page_of("al"),
              AllOf(HasSubstr("only if all of them pass, samples too"), Not(HasSubstr("Full "))));
}

TEST(Explanation, AGroupSaysByWhichRuleItLostItsPoints) {
  const PackageLab lab(Files{{"bo.sh", doubles_small}}, "type: scoring\n");
  lab.write("lab/data/secret/a/test_group.yaml", "max_score: 40\n");
  lab.write("lab/data/secret/b/test_group.yaml", "max_score: 60\nrequire_pass: secret/a\n");
  EXPECT_EQ(lab.marks(), "bo=0");
  EXPECT_THAT(lab.page_of("bo"),
              AllOf(HasSubstr("In secret/a, points are given only if every case"),
                    HasSubstr("In secret/b, points are given only if secret/a passes")));
}

TEST(Explanation, AnOverrideOrATestWithoutPointsHasNoRedVerdictOverIt) {
  const Lab lab(Files{{"al.sh", "read n; echo $((n == 5 ? 0 : 2 * n))"}, {"bo.sh", doubles_small}},
                "  - {name: extra, stdin: '5', points: 0}\n");
  lab.adjust("id,override\nbo,16\n");
  EXPECT_EQ(lab.marks(), "al=16 bo=16");
  EXPECT_THAT(heading_of(lab.page_of("al")), HasSubstr("Full points"));
  EXPECT_THAT(lab.page_of("al"), HasSubstr("It carries no points"));
  EXPECT_THAT(heading_of(lab.page_of("bo")), HasSubstr("v-\">Tests: wrong answer"));
  EXPECT_THAT(lab.page_of("bo"), HasSubstr("Set by the teacher, in place of the points above"));
}

TEST(Explanation, TheGradebooksFigureIsTheOneThatTheStudentWillSee) {
  const Lab lab(Files{{"al_LATE_41_901_a.sh", doubles_small}, {"bo_42_902_a.sh", doubles}});
  lab.write("book.csv", "Student,ID,Section,Lab (7)\nPoints Possible,,,40\nAl,41,,\nBo,42,,EX\n");
  lab.grade({"--gradebook", "book.csv"});
  EXPECT_THAT(lab.page_of("41"),
              ContainsRegex("4 / 16.*any late penalty.*Scaled to be out of 40.*10 / 40"));
  EXPECT_THAT(lab.page_of("42"), HasSubstr("Excused"));
  EXPECT_THAT(lab.marks({"--gradebook", "book.csv", "--points", "8"}),
              HasSubstr("the column is out of 40, but --points is 8"));
  EXPECT_EQ(lab.marks({"--gradebook", "book.csv", "--points", "40"}), "41=10 42=40");
}

TEST(Explanation, AHiddenFailureGetsAdviceAndItsOwnLimit) {
  constexpr const char* slow = "read n; while ((n > 9)); do :; done; echo $((2 * n))";
  const Lab lab(Files{{"al.sh", "read n; while ((n == 77)); do :; done; echo $((2 * n))"}},
                "  - {name: quick, stdin: '77', time_limit: 0.5}\n");
  lab.grade();
  EXPECT_THAT(lab.page_of("al"),
              AllOf(HasSubstr("The limit is 500 ms of"), HasSubstr("a loop that never ends")));
  const PackageLab package(Files{{"al.sh", slow}});
  package.grade();
  EXPECT_THAT(package.page_of("al"), ContainsRegex("never ends.*The limit is 1 s of.*four digits"));
}

TEST(Explanation, AHintComesAfterTheRealErrorAndNotAtAllWithoutAProgram) {
  const Files crashes{{"al.sh", "echo oh no >&2; exit 3"}, {"bo.c", "int main( {"}};
  const Lab lab(crashes);
  const PackageLab package(crashes);
  for (const Lab* one : {&lab, static_cast<const Lab*>(&package)}) {
    one->grade();
    const std::string page = one->page_of("al");
    ASSERT_THAT(page, AllOf(HasSubstr("Try four digits"), Not(HasSubstr("division by zero"))));
    EXPECT_LT(page.find("oh no"), page.find("Try four digits"));
    EXPECT_THAT(one->page_of("bo"), AllOf(HasSubstr("Compiler messages"), Not(HasSubstr("Hint"))));
  }
}

TEST(Explanation, GradescopeSaysTheSame) {
  const PackageLab lab({});
  const auto results_for = [&](const char* program) {
    lab.write("own/a.sh", program);
    const Ran ran =
        run_judge({"autograde", "lab", "own", "--points", "10", "--out", "r/r.json"}, {lab.path()});
    EXPECT_EQ(ran.exit_code, 0) << ran;
    return nlohmann::json::parse(lab.read("r/r.json"));
  };
  EXPECT_THAT(results_for(fails_the_sample)["output"],
              ContainsRegex("^Full points.*Samples earn no.*100 / 100, scaled to 10 / 10"));
  EXPECT_THAT(results_for(doubles_small)["tests"].back()["output"],
              ContainsRegex("unusual inputs.*Hint: Try four digits$"));
}

}  // namespace
}  // namespace judge::test
