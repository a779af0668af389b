#include "base/archive.hpp"
#include "problem/contest.hpp"
#include "problem/glob.hpp"
#include "support/packages.hpp"

namespace judge::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::vector<std::string> case_names(const Problem& problem) {
  std::vector<std::string> names;
  names.reserve(problem.cases.size());
  for (const TestCase& test : problem.cases) names.push_back(test.name);
  return names;
}

TEST(Package, AnEmptyProblemYamlMeansLegacyDefaults) {
  const Problem problem = Package{{"problem.yaml", ""}}.with_cases({"secret/1", "sample/1"}).load();
  EXPECT_EQ(problem.format, "legacy");
  EXPECT_THAT(case_names(problem), ElementsAre("sample/1", "secret/1"));
  EXPECT_TRUE(problem.cases[0].full_feedback);
  EXPECT_FALSE(problem.cases[1].full_feedback);
  EXPECT_FALSE(problem.limits.time);
  EXPECT_EQ(problem.time_rule.lower_margin, 5);
  EXPECT_THAT(problem.groups, IsEmpty());
}

TEST(Package, OnlyLegacyCasesSortWithTheirExtension) {
  Package package;
  package.with_cases({"secret/a", "secret/a-b", "secret/10", "secret/2"});
  EXPECT_THAT(case_names(package.load()),
              ElementsAre("secret/10", "secret/2", "secret/a-b", "secret/a"));
  package.write("problem.yaml", current_format);
  EXPECT_THAT(case_names(package.load()),
              ElementsAre("secret/10", "secret/2", "secret/a", "secret/a-b"));
}

TEST(Package, LoadsBeforeItsDataIsGenerated) {
  const Package package{{"problem.yaml", current_format}, {"generators/generators.yaml", ""}};
  EXPECT_THAT(package.load().cases, IsEmpty());
}

TEST(Package, ArgumentsAreInheritedKeyByKeyAndTakeConstants) {
  Package package{{"problem.yaml", current_format + "constants: {eps: {value: 0.5, tex: half}}"},
                  {"data/test_group.yaml", "output_validator_args: [float_tolerance, {{eps}}]"},
                  {"data/secret/test_group.yaml", "input_validator_args: {a: [x]}\nargs: [g]"},
                  {"data/secret/2.yaml", "args: [own]\nhint: Think"},
                  {"data/secret/2.files/words.txt", ""}};
  const Problem problem = package.with_cases({"secret/1", "secret/2"}).load();
  ASSERT_EQ(problem.cases.size(), 2U);
  EXPECT_THAT(problem.cases[0].arguments, ElementsAre("g"));
  EXPECT_THAT(problem.cases[1].arguments, ElementsAre("own"));
  EXPECT_THAT(problem.cases[1].output_validator_arguments, ElementsAre("float_tolerance", "0.5"));
  EXPECT_THAT(problem.cases[1].input_validator_arguments.at("a"), ElementsAre("x"));
  EXPECT_TRUE(problem.cases[1].files);
  EXPECT_EQ(problem.cases[1].hint, "Think");
  EXPECT_EQ(problem.constants.at("eps.tex"), "half");
}

TEST(Package, LegacyGroupFlagsFollowThoseOfTheProblem) {
  Package package{{"problem.yaml", "validator_flags: case_sensitive"},
                  {"data/secret/testdata.yaml", "output_validator_flags: float_tolerance 1e-6"}};
  EXPECT_THAT(package.with_cases({"secret/1"}).load().cases[0].output_validator_arguments,
              ElementsAre("case_sensitive", "float_tolerance", "1e-6"));
}

TEST(Package, ADeclaredProgramThatIsMissingIsAnError) {
  for (const auto& [file, content] : {std::pair("problem.yaml", "validation: custom"),
                                      {"problem.yaml", "type: interactive"},
                                      {"domjudge-problem.ini", "special_compare = mine"},
                                      {"data/testdata.yaml", "grading: custom"}}) {
    Package package{{file, content}, {"output_validators/README.md", ""}};
    EXPECT_THAT(package.with_cases({"secret/1"}).load_error(), HasSubstr("put it in")) << content;
  }
}

TEST(Package, AnUndeclaredLegacyValidatorIsNotUsedSilently) {
  Package package{{"output_validators/v.py", ""}};
  EXPECT_THAT(package.with_cases({"secret/1"}).load_error(), HasSubstr("validation: custom"));
  package.write("problem.yaml", "validation: default");
  EXPECT_THAT(package.load().output_validators, IsEmpty());
  EXPECT_THAT(package.load().warnings, Contains(HasSubstr("validator is not used")));
}

TEST(Package, ReadsKeysAndFoldersFromAnotherVersion) {
  Package package{{"problem.yaml", "validation: custom multi-pass\nlimits: {validation_passes: 3}"},
                  {"output_validator/inner/v.py", ""},
                  {"data/invalid_inputs/1.in", ""}};
  Problem problem = package.with_cases({"secret/1"}).load();
  EXPECT_EQ(problem.limits.passes, 3);
  EXPECT_EQ(problem.output_validators.at(0).source.location.filename(), "inner");
  EXPECT_EQ(problem.validator_cases.size(), 1U);

  package.write("problem.yaml", current_format + "type: pass-fail interactive\nsource_url: x");
  problem = package.load();
  EXPECT_TRUE(problem.interactor);
  EXPECT_THAT(problem.remarks, Contains(HasSubstr("problem.yaml:5: `source_url`")));
}

TEST(Package, ErrorsAndMisspellingsNameTheirLine) {
  Package package{{"problem.yaml", "name: A\nlimits:\n  time_limit: -1\n"}};
  EXPECT_THAT(package.with_cases({"secret/1"}).load_error(),
              HasSubstr("problem.yaml:3: -1 is out"));
  package.write("problem.yaml", "name: A\nlimits:\n  time_limt: 1\n");
  EXPECT_THAT(package.load().warnings, Contains(HasSubstr("did you mean \"time_limit\"")));
  package.write("problem.yaml", "problem_format_version: 2031-01");
  EXPECT_THAT(package.load_error(), HasSubstr("unknown format version"));
}

TEST(Package, DomjudgeTimeLimitsGoByPrecedence) {
  Package package{{".timelimit",
                   "\xEF\xBB\xBF"
                   "2.5\r\n"}};
  EXPECT_EQ(package.with_cases({"secret/1"}).load().limits.time, Seconds(2.5));
  package.write("domjudge-problem.ini", "name = \"A = B\" # new\r\n\rtimelimit=3 ; seconds\r\n");
  EXPECT_EQ(package.load().limits.time, Seconds(3));
  EXPECT_EQ(package.load().title, "A = B");
  EXPECT_THAT(package.load().warnings, Contains(HasSubstr(".timelimit:1")));
  package.write(".timelimit", "2,5");
  EXPECT_THAT(package.load_error(), HasSubstr(".timelimit:1: expected a time limit"));
}

TEST(Package, StrayFilesAreNoSubmissions) {
  Package package{
      {"submissions/accepted/a.cpp", ""},        {"submissions/accepted/a", "\177ELF"},
      {"submissions/accepted/b.bin", "\177ELF"}, {"submissions/accepted/.gitkeep", ""},
      {"submissions/accepted/A.class", ""},      {"submissions/accepted/c.py.disabled", ""},
      {"submissions/accepted/a.cpp~", ""},       {"submissions/accepted/common.h", ""}};
  const Problem problem = package.with_cases({"secret/1"}).load();
  ASSERT_EQ(problem.submissions.size(), 1U);
  EXPECT_EQ(problem.submissions[0].source.name, "accepted/a.cpp");
  EXPECT_EQ(problem.submissions[0].source.companions.size(), 1U);
}

TEST(Package, ASkeletonsLeftoversAreNoPrograms) {
  const Problem problem = Package{{"problem.yaml", "validation: custom\n"},
                                  {"output_validators/check/check.cpp", ""},
                                  {"output_validators/validate.ctd.template", ""},
                                  {"input_validators/unused/check.py.disabled", ""},
                                  {"output_validator/output_validator.cpp.template", ""}}
                              .with_cases({"secret/1"})
                              .load();
  ASSERT_EQ(problem.output_validators.size(), 1U);
  EXPECT_EQ(problem.output_validators[0].source.name, "check");
  EXPECT_THAT(problem.input_validators, IsEmpty());
}

TEST(Package, HalfCasesAreReportedButTranscriptsAreNot) {
  const Problem problem = Package{{"data/secret/1.in", ""},
                                  {"data/secret/2.ans", ""},
                                  {"data/secret/3.IN", ""},
                                  {"data/secret/3.ANS", ""},
                                  {"data/sample/1.interaction", ""}}
                              .load();
  EXPECT_THAT(case_names(problem), ElementsAre("secret/1", "secret/3"));
  EXPECT_THAT(problem.warnings,
              ElementsAre(HasSubstr("1.ans is missing"), HasSubstr("2.ans has no")));
}

TEST(Package, DataMayLinkWithinThePackageOnly) {
  Package package;
  package.with_cases({"sample/1", "secret/1"});
  fs::create_symlink("../sample/1.in", package / "data/secret/2.in");
  EXPECT_EQ(package.load().cases.size(), 3U);

  const Folder outside{{"private", ""}};
  fs::create_symlink(outside / "private", package / "data/secret/2.ans");
  EXPECT_THAT(package.load_error(), HasSubstr("leads out of the package"));
  fs::create_directory(package / "data/secret/2.files");
  fs::rename(package / "data/secret/2.ans", package / "data/secret/2.files/words");
  EXPECT_THAT(package.load_error(), HasSubstr("words: leads out of the package"));
  fs::remove(package / "data/secret/2.files/words");
  fs::create_symlink(".", package / "data/secret/loop");
  EXPECT_THAT(package.load_error(), HasSubstr("forms a loop"));
}

TEST(Package, AZipLoadsWithOrWithoutAFolderInside) {
  Package package{{".timelimit", "3"}};
  package.with_cases({"secret/1"});
  const Folder out;
  write_zip(out / "flat.kpp", zip_entries_of(package.path()));
  write_zip(out / "outer.zip", zip_entries_of(package.path(), "inner/"));
  EXPECT_EQ(load_problem(out / "flat.kpp").name, "flat");
  const Problem problem = load_problem(out / "outer.zip");
  EXPECT_EQ(problem.name, "inner");
  EXPECT_EQ(problem.limits.time, Seconds(3));
  EXPECT_EQ(read_file(problem.cases.at(0).input), "secret/1\n");
}

TEST(Contest, FindsPackagesAndPassesOverTheirZippedCopies) {
  const Folder contest{
      {"a/data/secret/1.in", ""}, {"day2/b/problem.xml", ""}, {"a.zip", ""}, {"notes/x.txt", ""}};
  EXPECT_THAT(find_packages(contest.path()), ElementsAre(contest / "a", contest / "day2/b"));
}

TEST(Glob, StarsStopAtSlashesAndFoldersCoverTheirContent) {
  EXPECT_TRUE(matches_glob("secret/*-{hard, big}", "secret/2-big/7"));
  EXPECT_TRUE(matches_glob("accepted", "accepted/a.py"));
  EXPECT_FALSE(matches_glob("accept", "accepted/a.py"));
  EXPECT_FALSE(matches_glob("*.py", "accepted/a.py"));
  std::string bomb;
  for (int count = 0; count < 40; ++count) bomb += "{a,b}";
  EXPECT_THAT(error_of([&] { matches_glob(bomb, "a"); }), HasSubstr("1024 alternatives"));
}

const std::string polygon_xml = R"(<problem short-name="sum">
<judging input-file="in.txt" output-file=""><testset name="tests">
  <time-limit>1500</time-limit><memory-limit>268435456</memory-limit><test-count>3</test-count>
  <input-path-pattern>tests/%02d</input-path-pattern>
  <answer-path-pattern>tests/%02d.a</answer-path-pattern>
  <tests><test sample="true"/><test group="1" points="30"/><test group="2" points="70"/></tests>
  <groups><group name="2" points-policy="complete-group">
    <dependencies><dependency group="1"/></dependencies></group></groups>
</testset></judging>
<files><resources><file path="files/testlib.h"/></resources></files>
<assets><checker><source path="files/check.cpp" type="cpp.gcc14-64-msys2-g++23"/>
    <testset><test-count>0</test-count></testset></checker>
  <solutions><solution tag="main"><source path="a.py" type="python.2"/></solution>
    <solution tag="do-not-run"><source path="gone.py"/></solution></solutions></assets></problem>)";

TEST(Polygon, FollowsProblemXml) {
  const Package package{{"problem.xml", polygon_xml}};
  EXPECT_THAT(package.load_error(), HasSubstr("download the full package"));
  for (const char* name : {"tests/01", "tests/01.a", "tests/02", "tests/02.a", "tests/03",
                           "tests/03.a", "files/testlib.h", "files/check.cpp", "a.py"}) {
    package.write(name, "");
  }
  const Problem problem = package.load();
  EXPECT_EQ(problem.name, "sum");
  EXPECT_EQ(problem.limits.time, Seconds(1.5));
  EXPECT_EQ(problem.limits.memory, mib(256));
  EXPECT_EQ(problem.input_file, "in.txt");
  EXPECT_FALSE(problem.output_file);
  EXPECT_THAT(case_names(problem), ElementsAre("tests/01", "tests/02", "tests/03"));
  EXPECT_EQ(problem.output_validators.at(0).protocol, Protocol::testlib);
  EXPECT_EQ(problem.output_validators[0].source.companions.size(), 1U);
  EXPECT_EQ(problem.output_validators[0].source.language, "cpp23");
  ASSERT_EQ(problem.submissions.size(), 1U);
  EXPECT_EQ(problem.submissions[0].source.language, "python2");
  EXPECT_EQ(problem.groups.at(2).max_score, 70);
  EXPECT_THAT(problem.groups[2].prerequisites, ElementsAre(1));

  package.write("problem.xml", "<problem>\n<judging>\n</problem>");
  EXPECT_THAT(package.load_error(), HasSubstr("problem.xml:3: this is not valid XML"));
}

}  // namespace
}  // namespace judge::test
