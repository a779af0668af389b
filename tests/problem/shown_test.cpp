#include "problem/formats/plain/plain_folder.hpp"
#include "support/packages.hpp"

namespace judge::test {
namespace {

/// The content of the input, the answer and the transcript that are shown, with "-" for none.
std::string shown_of(const TestCase& test) {
  const auto text = [](const std::optional<fs::path>& file) {
    return file ? read_file(*file) : "-";
  };
  return text(test.shown.input) + " " + text(test.shown.answer) + " " +
         text(test.shown.interaction);
}

TEST(Shown, ASubstituteStandsForTheRealFile) {
  const Package package{{"problem.yaml", current_format},
                        {"data/sample/a.1.in", "in"},
                        {"data/sample/a.1.ans", "ans"}};
  EXPECT_EQ(shown_of(package.load().cases.at(0)), "in ans -");
  package.write("data/sample/a.1.out", "out");
  EXPECT_EQ(shown_of(package.load().cases.at(0)), "in out -");
  package.write("data/sample/a.1.in.download", "saved");
  EXPECT_EQ(shown_of(package.load().cases.at(0)), "saved out -");
  package.write("data/sample/a.1.in.statement", "printed");
  package.write("data/sample/a.1.ans.statement", "told");
  EXPECT_EQ(shown_of(package.load().cases.at(0)), "printed told -");
}

TEST(Shown, ADialoguesRealFilesAreSecret) {
  for (const std::string type : {"type: interactive", "type: multi-pass"}) {
    Package package{{"problem.yaml", current_format + type},
                    {"output_validator/v.py", ""},
                    {"data/sample/1.interaction", "talk"},
                    {"data/sample/2.in.statement", "printed"}};
    const Problem problem = package.with_cases({"sample/1", "sample/2", "secret/1"}).load();
    EXPECT_EQ(shown_of(problem.cases.at(0)), "- - talk");
    EXPECT_EQ(shown_of(problem.cases.at(1)), "printed - -");
    EXPECT_EQ(shown_of(problem.cases.at(2)), "- - -");
  }
}

TEST(Shown, APlainFolderShowsItsSamplesUntilItGainsAnInteractor) {
  const Package folder{
      {"sample1.in", "in"}, {"sample1.ans", "ans"}, {"sample1.out", "mine"}, {"talk.py", ""}};
  Problem problem = folder.load();
  EXPECT_TRUE(problem.cases.at(0).full_feedback);
  EXPECT_EQ(shown_of(problem.cases[0]), "in ans -");
  Checking{.interactor = folder / "talk.py"}.apply_to(problem);
  EXPECT_EQ(shown_of(problem.cases[0]), "- - -");
}

TEST(Shown, OnlyANameThatSaysSampleMakesOne) {
  for (const auto& [name, is_sample] : {std::pair("examples/1", true),
                                        {"a-Sample_2", true},
                                        {"sampleB", true},
                                        {"counterexample1", false},
                                        {"resample", false},
                                        {"sampled2", false},
                                        {"secret/example1", false},
                                        {"non-sample", false}}) {
    const Package folder{{std::string(name) + ".in", ""}};
    EXPECT_EQ(folder.load().cases.at(0).full_feedback, is_sample) << name;
  }
}

TEST(Shown, PolygonShowsWhatItsStatementPrints) {
  const Package package{
      {"problem.xml", R"(<problem><judging><testset name="tests"><time-limit>1000</time-limit>
        <memory-limit>99999999</memory-limit><test-count>2</test-count>
        <input-path-pattern>t/%d</input-path-pattern><answer-path-pattern>t/%d.a</answer-path-pattern>
        <tests><test/><test sample="true"/></tests></testset></judging>
        <assets><checker><source path="c.py"/></checker></assets></problem>)"},
      {"c.py", ""},
      {"t/1", "one"},
      {"t/1.a", "1"},
      {"t/2", "two"},
      {"t/2.a", "2"}};
  EXPECT_EQ(shown_of(package.load().cases.at(1)), "two 2 -");
  package.write("statements/english/example.02", "printed");
  package.write("statements/english/example.02.a", "told");
  EXPECT_EQ(shown_of(package.load().cases.at(0)), "one 1 -");
  EXPECT_EQ(shown_of(package.load().cases.at(1)), "printed told -");
}

}  // namespace
}  // namespace judge::test
