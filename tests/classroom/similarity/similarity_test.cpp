#include "classroom/similarity/programs.hpp"

namespace judge::test {
namespace {

using testing::HasSubstr;
using testing::Not;

Files class_with_copies() {
  return {{"ann.sh", script(1)}, {"bob.sh", script(2)}, {"cy.sh", script(1, "y")},
          {"di.sh", script(2)},  {"ed.sh", script(3)},  {"flo.sh", script(4)}};
}

constexpr const char* its_pairs =
    R"([{"a":"bob","b":"di","score":1.0},{"a":"ann","b":"cy","score":0.99}])";

std::string similar_in(const Lab& lab) { return lab.results()["similar"].dump(); }

TEST(Similarity, ReachesTheTeacherAlone) {
  const Lab lab(class_with_copies());
  EXPECT_THAT(lab.grade().out, HasSubstr("\nSimilar code in 2 pairs of submissions"));
  EXPECT_EQ(similar_in(lab), its_pairs);
  EXPECT_EQ(lab.marks(), "ann=16 bob=16 cy=16 di=16 ed=16 flo=16");
  for (const std::string& text : {lab.page_of("bob"), lab.read("out/grades.csv")}) {
    EXPECT_THAT(text, Not(testing::ContainsRegex("[Ss]imilar|alike|Identical")));
  }
}

TEST(Similarity, NoPairsAreAnEmptyListAndNoLine) {
  const Lab lab({{"ann.sh", script(1)}, {"bob.sh", script(2)}});
  EXPECT_THAT(lab.grade().out, Not(HasSubstr("Similar")));
  EXPECT_EQ(similar_in(lab), "[]");
}

TEST(Similarity, IsTheSameAfterShardsAndAfterOnly) {
  const Lab lab(class_with_copies());
  lab.grade({"--shard", "1/2"});
  lab.grade({"--shard", "2/2"});
  ASSERT_EQ(lab.grade({"--merge"}).exit_code, 0);
  EXPECT_EQ(similar_in(lab), its_pairs);
  lab.write("again/cy.sh", script(1, "y"));
  ASSERT_EQ(lab.grade({"--only", "cy"}, "again").exit_code, 0);
  EXPECT_EQ(similar_in(lab), its_pairs);
}

TEST(Similarity, StarterAndProvidedFilesAreLeftOut) {
  const Lab lab(
      {{"ann.sh", script(1)}, {"bob.sh", script(1)}, {"cy.sh", script(2)}, {"di.sh", script(2)}});
  lab.write("lab/starter/twice.sh", script(1));
  lab.write("lab/provided/library.sh", script(2));
  ASSERT_EQ(lab.grade().exit_code, 0);
  EXPECT_EQ(similar_in(lab), "[]");
}

TEST(Similarity, AStudentsAttemptsAreNoPair) {
  const Lab lab({{"Lab_ann_attempt_2026-03-04-21-07-55_a.sh", script(1)},
                 {"Lab_ann_attempt_2026-03-05-21-07-55_a.sh", script(1)},
                 {"Lab_bob_attempt_2026-03-04-21-07-55_a.sh", script(2)}});
  EXPECT_EQ(lab.marks(), "ann=16 bob=16");
  EXPECT_EQ(similar_in(lab), "[]");
}

TEST(Similarity, ComparesNotebooksAndWorkThatFailsOrHasNoMark) {
  nlohmann::json notebook{{"nbformat", 4}, {"metadata", nlohmann::json::object()}};
  notebook["cells"].push_back({{"cell_type", "code"}, {"source", python_function(1, "y")}});
  const Folder folder{{"sum/1.in", "1\n"},
                      {"sum/1.ans", "1\n"},
                      {"in/ann.py", python_function(1)},
                      {"in/bob.ipynb", notebook.dump()},
                      {"in/cy.c", c_function(2) + "int main() { oops }"},
                      {"in/di/one.cpp", c_function(2, "y") + "int main() { oops }"},
                      {"in/di/two.cpp", c_function(3) + "int main() {}"}};
  const Ran ran = run_judge({"grade", "sum", "in", "--out", "out", "--json"}, {folder.path()});
  const nlohmann::json results = ran.json();
  EXPECT_EQ(results["students"][2]["verdict"], "CE") << ran;
  EXPECT_EQ(results["students"][3]["status"], "ambiguous");
  EXPECT_EQ(results["similar"].dump(),
            R"([{"a":"ann","b":"bob","score":0.99},{"a":"cy","b":"di","score":0.99}])");
}

TEST(Similarity, NamesTheProblemIfThereAreSeveral) {
  const Folder folder{{"one/1.in", "1\n"},          {"one/1.ans", "2\n"},
                      {"two/1.in", "2\n"},          {"two/1.ans", "4\n"},
                      {"in/ann/one.sh", script(1)}, {"in/ann/two.sh", script(2)},
                      {"in/bob/one.sh", script(3)}, {"in/bob/two.sh", script(2)}};
  const Ran ran =
      run_judge({"grade", "one", "two", "in", "--out", "out", "--json"}, {folder.path()});
  EXPECT_EQ(ran.json()["similar"].dump(), R"([{"a":"ann","b":"bob","problem":"two","score":1.0}])");
}

TEST(Similarity, TheReportShowsWhatIsSharedOfALongFileAndStaysSmall) {
  std::string padding;
  for (int line = 0; line < 20'000; ++line) padding += "# a comment that only takes up room\n";
  const Lab lab({{"ann.sh", script(1)}, {"bob.sh", padding + script(1, "far")}});
  lab.grade();
  const std::string page = lab.read("out/report.html");
  const std::size_t start = page.find("<section id=\"similar\"");
  const std::string section = page.substr(start, page.rfind("<script>") - start);
  EXPECT_THAT(section, HasSubstr("far0"));
  EXPECT_LT(section.size(), 17'000U);
}

}  // namespace
}  // namespace judge::test
