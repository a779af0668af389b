#include <pugixml.hpp>

#include "support/command.hpp"
#include "support/packages.hpp"

namespace judge::test {
namespace {

using testing::HasSubstr;
using testing::Not;
using Tree = nlohmann::json;

const std::string says_yes = "print('yes')";
const std::string fails_on_b = "print('no' if '/b' in input() else 'yes')";
const std::string wants_a_name = "exit(42 if '/' in input() else 43)";

/// A package that passes with no warning.
Package sound_package(const std::string& metadata = current_format + "limits: {time_limit: 2}") {
  Package package{{"problem.yaml", metadata},
                  {"statement/problem.en.md", ""},
                  {"input_validators/v.py", wants_a_name},
                  {"submissions/accepted/yes.py", says_yes}};
  package.with_cases({"sample/1", "secret/a/1", "secret/b/1"});
  return package;
}

Ran verify(const Folder& folder, std::vector<std::string> options = {}) {
  options.insert(options.begin(), {"verify", folder.path()});
  return run_judge(options);
}

Tree row_of(const Ran& ran, const std::string& name) {
  const Tree report = ran.json();
  for (const Tree& row : report["problems"][0]["submissions"]) {
    if (row["name"] == name) return row;
  }
  return {};
}

TEST(Verify, ReadsAContestInTheFlatLayoutOfDomjudge) {
  const Folder contest{{"domjudge-problem.ini", "probid = template"},
                       {"half/domjudge-problem.ini", "timelimit = 3\nspecial_compare = float"},
                       {"half/half.1.in", "1"},
                       {"half/half.1.out", "0.5"},
                       {"half/samples/other.in", "3"},
                       {"half/notes.md", "Start with @EXPECTED_RESULTS@: CORRECT"},
                       {"half/make_cases.py", "print(1)"},
                       {"half/near.py", "# @EXPECTED_RESULTS@: CORRECT\nprint(0.50000001)"},
                       {"half/far.py", "# @EXPECTED_RESULTS@: WRONG-ANSWER\nprint(0.500001)"}};
  const Ran ran = verify(contest, {"--json"});
  EXPECT_EQ(ran.exit_code, 0) << ran;
  const Tree problems = ran.json()["problems"];
  ASSERT_EQ(problems.size(), 1U);
  EXPECT_EQ(problems[0]["time_limit"]["seconds"], 3);
  EXPECT_EQ(problems[0]["submissions"].size(), 2U);
  EXPECT_EQ(row_of(ran, "near.py")["cases"].size(), 1U);
  EXPECT_EQ(row_of(ran, "far.py")["verdict"], "WA");

  contest.write("half/domjudge-problem.ini", "special_compare = on_the_server");
  EXPECT_THAT(verify(contest).err, HasSubstr("ini:1: \"on_the_server\" is a program on a"));
}

TEST(Verify, ANamedLanguageTakesTheFilesWithItsExtension) {
  const Package package = sound_package();
  package.write("submissions/accepted/old.cpp",
                "#include <cstdio>\nint main() { const char* concept = \"yes\"; puts(concept); }");
  EXPECT_EQ(row_of(verify(package, {"--json"}), "accepted/old.cpp")["verdict"], "CE");
  const Ran ran = verify(package, {"--language", "cpp17"});
  EXPECT_EQ(ran.exit_code, 0) << ran;
  EXPECT_THAT(verify(package, {"--language", "pypy"}).err, HasSubstr("did you mean \"pypy3\""));
}

TEST(Verify, PassesASoundPackageAndMarksWhatItRemembers) {
  const Package package = sound_package();
  package.write("submissions/wrong_answer/no.py", fails_on_b);
  const Ran first = verify(package, {"--strict", "--fresh"});
  EXPECT_EQ(first.exit_code, 0) << first;
  EXPECT_THAT(first.out, HasSubstr(". . W\n"));
  EXPECT_THAT(first.out, Not(HasSubstr("emembered")));
  EXPECT_EQ(row_of(verify(package, {"--json"}), "accepted/yes.py")["remembered"], true);

  package.write("data/secret/b/1.ans", "no\n");
  const Ran changed = verify(package, {"--json"});
  EXPECT_EQ(changed.exit_code, 1) << changed;
  EXPECT_EQ(row_of(changed, "accepted/yes.py")["verdict"], "WA");
  EXPECT_EQ(row_of(changed, "wrong_answer/no.py")["as_expected"], false);
}

TEST(Verify, KeepsWhatDoesNotCompileAndSkipsMissingLanguages) {
  const Package package = sound_package();
  package.write("submissions/accepted/old.a68", "BEGIN SKIP END");
  package.write("submissions/accepted/odd.unheard", "?");
  EXPECT_EQ(verify(package).exit_code, 0);
  EXPECT_EQ(verify(package, {"--strict"}).exit_code, 1);

  package.write("submissions/accepted/<&\x1b>.c", "this is not C");
  const Folder out;
  const Ran ran = verify(package, {"--json", "--junit", out / "junit.xml"});
  EXPECT_EQ(ran.exit_code, 1) << ran;
  EXPECT_EQ(row_of(ran, "accepted/<&\x1b>.c")["verdict"], "CE");
  EXPECT_EQ(row_of(ran, "accepted/old.a68")["skipped"], true);
  pugi::xml_document junit;
  ASSERT_TRUE(junit.load_file((out / "junit.xml").c_str()));
  EXPECT_EQ(junit.child("testsuites").attribute("failures").as_int(), 1);
  EXPECT_EQ(junit.child("testsuites").attribute("skipped").as_int(), 2);
  EXPECT_STREQ(junit.select_node("//failure/..").node().attribute("name").value(),
               "accepted/<&\\x1b>.c");
}

TEST(Verify, ChecksTheDataAndTheValidators) {
  const Package package = sound_package();
  package.write("data/secret/a/1.in", "no slash\n");
  package.write("data/secret/b/1.in", "sample/1\n");
  package.write("data/invalid_input/fine.in", "a/b\n");
  package.write("data/invalid_input/bad.in", "ab\n");
  for (const char* name : {"data/valid_output/1", "data/invalid_output/1"}) {
    package.write(name + std::string(".in"), "a/b\n");
    package.write(name + std::string(".ans"), "yes\n");
    package.write(name + std::string(".out"), "YES\n");
  }
  const Ran ran = verify(package);
  EXPECT_EQ(ran.exit_code, 1) << ran;
  EXPECT_THAT(ran.out, HasSubstr("error: secret/a/1: v.py rejects"));
  EXPECT_THAT(ran.out, HasSubstr("warning: secret/b/1 has the same input as sample/1"));
  EXPECT_THAT(ran.out, HasSubstr("error: invalid_input/fine: no input validator rejects it"));
  EXPECT_THAT(ran.out, HasSubstr("error: invalid_output/1.out is accepted"));
  EXPECT_THAT(ran.out, Not(HasSubstr("invalid_input/bad")));
  EXPECT_THAT(ran.out, Not(HasSubstr(" valid_output/1")));
}

TEST(Verify, SaysThatASubmissionsNameBeginsWithItsFolder) {
  const Package package = sound_package();
  package.write("submissions/submissions.yaml", "sol.py: {permitted: [AC]}");
  EXPECT_THAT(verify(package).out,
              HasSubstr("submissions.yaml:1: this pattern matches no submission; a name begins"));
}

TEST(Verify, FailsARuleAboutCasesThatDoNotExist) {
  Package package = sound_package();
  package.with_cases({"secret/2-full/1"});
  const auto verify_with = [&](const std::string& pattern) {
    package.write("submissions/submissions.yaml",
                  "accepted/*: {'" + pattern + "': {permitted: [AC]}}");
    return verify(package);
  };
  const Ran ran = verify_with("secret/full");
  EXPECT_EQ(ran.exit_code, 1) << ran;
  EXPECT_THAT(ran.out, HasSubstr("submissions.yaml:1: \"secret/full\" matches no case or group; "
                                 "did you mean \"secret/2-full\"?"));
  EXPECT_THAT(verify_with("full").out, HasSubstr("as in data/, such as \"secret/b/1\""));
  for (const char* pattern : {"secret/2-full", "secret/*-full/", "sample/1", "secret"})
    EXPECT_EQ(verify_with(pattern).exit_code, 0) << pattern;
}

TEST(Verify, SaysWhereAFileInTheTopFolderBelongs) {
  const Package package = sound_package();
  for (const char* name : {"yes.py", "solution.py", "problem.en.pdf"})
    package.write(name, says_yes);
  EXPECT_EQ(verify(package, {"--strict"}).exit_code, 0);
  for (const fs::path place : {"generators/input.yaml", "generators/generators.yaml",
                               "statement/problem.en.md", "submissions/accepted/yes.py"}) {
    package.write(place.filename(), "# Mine");
    EXPECT_THAT(verify(package).out, HasSubstr("is not used; move it to " + place.native()));
  }
}

TEST(Verify, NamesTheArgumentsOfTheComparison) {
  const Package package = sound_package();
  EXPECT_THAT(verify(package).out, HasSubstr("default comparison\n"));
  package.write("data/secret/test_group.yaml", "output_validator_args: [float_tolerance, 1e-6]");
  EXPECT_THAT(verify(package).out, HasSubstr("comparison, float_tolerance 1e-6 in 2 cases\n"));
  package.write("data/sample/test_group.yaml", package.read("data/secret/test_group.yaml"));
  EXPECT_THAT(verify(package).out, HasSubstr("comparison, float_tolerance 1e-6\n"));
}

TEST(Verify, InsideAPackageCommandsSuggestIt) {
  const Package package = sound_package();
  for (const char* command : {"generate", "verify", "harden"}) {
    const Ran ran = run_judge({command, "."}, {package / "statement"});
    EXPECT_THAT(ran.out + ran.err, HasSubstr("the problem around it, \"..\"?")) << command;
  }
}

TEST(Verify, AnInvalidInputKeepsItsLineEnds) {
  const Package package = sound_package();
  package.write("input_validators/v.py",
                "import sys\nexit(43 if b'\\r' in sys.stdin.buffer.read() else 42)");
  package.write("data/invalid_input/windows.in", "a/b\r\n");
  const Ran ran = verify(package);
  EXPECT_EQ(ran.exit_code, 0) << ran;
}

TEST(Verify, FeedsJunkToTheOutputValidator) {
  const Package package = sound_package();
  package.write("output_validator/v.py",
                "import sys\nsys.stdin.buffer.read().split()[0]\nexit(42)");
  const Ran ran = verify(package);
  EXPECT_EQ(ran.exit_code, 1) << ran;
  EXPECT_THAT(ran.out, HasSubstr("error: given an empty output on sample/1"));
  EXPECT_THAT(ran.out, HasSubstr("warning: the output validator accepts binary junk"));
}

TEST(Verify, OneBrokenProblemDoesNotStopAContest) {
  const Folder contest{{"a/problem.yaml", "validation: custom"}, {"a/data/secret/1.in", ""}};
  fs::copy(sound_package().path(), contest / "b", fs::copy_options::recursive);
  const Ran ran = verify(contest, {"--json"});
  EXPECT_EQ(ran.exit_code, 2) << ran;
  EXPECT_THAT(ran.err, HasSubstr("declares an output validator"));
  EXPECT_EQ(ran.json()["problems"][0]["ok"], false);
  EXPECT_EQ(ran.json()["problems"][1]["ok"], true);
}

TEST(Verify, InfersTheTimeLimitAgainWhenASolutionChanges) {
  const Package package = sound_package(current_format + "limits: {time_resolution: 0.25}");
  const auto burning = [](const char* seconds) {
    return fmt::format(
        "import time\nif '/b' in input():\n  while time.process_time() < {}: pass\n{}", seconds,
        says_yes);
  };
  const fs::path middling = package.write("middling.py", burning("0.6"));
  EXPECT_EQ(run_judge({"run", package.path(), middling, "--json"}).json()["verdict"], "TLE");
  package.write("submissions/accepted/slow.py", burning("0.51"));
  EXPECT_EQ(run_judge({"run", package.path(), middling, "--json"}).json()["verdict"], "AC");

  package.write("submissions/time_limit_exceeded/loop.py", burning("100"));
  const Ran ran = verify(package, {"--json"});
  EXPECT_EQ(ran.exit_code, 0) << ran;
  const Tree limit = ran.json()["problems"][0]["time_limit"];
  EXPECT_EQ(limit["slowest_within"]["submission"], "accepted/slow.py");
  EXPECT_EQ(limit["fastest_beyond"]["cut_short"], true);
}

TEST(Scores, ACustomGraderFoldsEachGroupWhateverTheJobs) {
  const Package package = sound_package("type: scoring\nlimits: {time_limit: 2}");
  package.write("data/secret/testdata.yaml",
                "grading: custom\ngrader_flags: 10\non_reject: continue");
  package.write("graders/g.py",
                "import sys\nrows = [line.split() for line in sys.stdin]\n"
                "print('AC', int(sys.argv[1]) * sum(float(score) for _, score in rows))");
  const fs::path partial = package.write("partial.py", fails_on_b);
  for (const char* jobs : {"1", "4"}) {
    const Ran ran = run_judge({"run", package.path(), partial, "--json", "-j", jobs});
    EXPECT_EQ(ran.json()["score"], 101) << ran;
  }
  package.write("graders/g.py", "print('fine')");
  const Ran ran = run_judge({"run", package.path(), partial, "--json"});
  EXPECT_EQ(ran.json()["verdict"], "JE") << ran;
}

TEST(Scores, AStaticValidatorIsOneMoreCase) {
  const Package package = sound_package(current_format + "type: scoring\nlimits: {time_limit: 2}");
  package.write("data/secret/test_group.yaml",
                "static_validation_score: 20\nstatic_validator_args: [input]");
  package.write("static_validator/v.py",
                "import sys\nexit(43 if sys.argv[4] in open(sys.argv[2]).read() else 42)");
  package.write("submissions/rejected/reads.py", fails_on_b);
  package.write("submissions/submissions.yaml", "rejected: {score: 40}\naccepted: {score: 100}");
  const Ran ran = verify(package, {"--json"});
  EXPECT_EQ(ran.exit_code, 0) << ran;
  EXPECT_EQ(row_of(ran, "rejected/reads.py")["score"], 40);
}

TEST(Verify, HoldsAGroupToItsBoundsOnTheShape) {
  const Package package{{"problem.yaml", current_format + "limits: {time_limit: 2}"},
                        {"generators/input.yaml", "- line: {N: 1..99}"},
                        {"submissions/accepted/yes.py", says_yes},
                        {"data/secret/1.in", "7\n"},
                        {"data/secret/1.ans", "yes\n"}};
  const auto verify_with = [&](const std::string& arguments) {
    package.write("data/secret/test_group.yaml", "input_validator_args: " + arguments);
    return verify(package);
  };
  EXPECT_EQ(verify_with("[N=1..7]").exit_code, 0);
  EXPECT_THAT(verify_with("[N=1..6]").out, HasSubstr("N is 7, but must be at most its group's"));
  EXPECT_EQ(verify_with("{input.yaml: [N=8]}").exit_code, 1);
  EXPECT_THAT(verify_with("[--small]").out, HasSubstr("cannot check the input validator argument"));
  package.write("input_validators/any.py", "exit(42)");
  EXPECT_EQ(verify_with("[--small, N=9]").exit_code, 0);
  EXPECT_EQ(verify_with("[--small, N=8..9]").exit_code, 1);
}

TEST(Verify, ACaseThatRepeatsAnotherIsNotOfAnEarlierRun) {
  const Package package = sound_package();
  package.write("data/secret/b/2.in", package.read("data/secret/b/1.in"));
  package.write("data/secret/b/2.ans", package.read("data/secret/b/1.ans"));
  const Folder cache;
  const Place place{.environment = {"JUDGE_CACHE_DIR=" + cache.path().native()}};
  const std::vector<std::string> command{"verify", package.path(), "-j", "1"};
  EXPECT_THAT(run_judge(command, place).out, Not(HasSubstr("emembered")));
  EXPECT_THAT(run_judge(command, place).out, HasSubstr("Remembered from an earlier run"));
}

}  // namespace
}  // namespace judge::test
