#include "judging/assignment/suites/suite_results.hpp"

namespace judge::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

constexpr const char* correct_twice = "def twice(n):\n    return 2 * n\n";

AssignmentFolder python_assignment(const std::string& suite, const std::string& more = "") {
  return {{"assignment.yaml",
           "time_limit: 0.3\ntests:\n  - {suite: tests/test_it.py, visible: true" + more + "}\n"},
          {"solution/lab.py", correct_twice},
          {"tests/test_it.py", suite}};
}

constexpr const char* four_pytests = R"(import pytest
from lab import twice
@pytest.mark.parametrize("n, expected", [(1, 2), (2, 4), (3, 6), (4, 8)])
def test_twice(n, expected):
    assert twice(n) == expected
)";

constexpr const char* four_unittests = R"(import json, unittest
import lab
class T(unittest.TestCase):
    def test_1(self): self.assertEqual(lab.twice(1), json.loads("2"))
    def test_2(self): self.assertEqual(4, lab.twice(2))
    def test_3(self): self.assertEqual(lab.twice(3), 6)
    def test_4(self): self.assertEqual(lab.twice(4), 8)
)";

// Correct, but for what it does when n is 2.
Files twice_except_at_two(const std::string& statement) {
  return {{"lab.py", "import os, sys, time\ndef twice(n):\n    if n == 2:\n        " + statement +
                         "\n    return 2 * n\n"}};
}

TEST(Pytest, RunsFixturesParametersHelpersAndData) {
  const AssignmentFolder assignment = python_assignment(R"(import pathlib, pytest
from helpers.numbers import SEVEN
from lab import twice
def test_fixture(three): assert twice(three) == 6
def test_beside(): assert twice(int((pathlib.Path(__file__).parent / "n.txt").read_text())) == 10
def test_working_folder(): assert open("n.txt").read() == open("tests/n.txt").read()
def test_given(): assert open("extra" + ".csv").read() == "x"
def test_prints(capsys):
    print(twice(SEVEN))
    assert capsys.readouterr().out == "14\n"
class TestGroup:
    @pytest.mark.parametrize("word", ["secret", "words"])
    def test_text(self, word): assert twice(word) == word + word
@pytest.mark.skip
def test_skipped(): pass
@pytest.mark.xfail
def test_known_to_fail(): assert False
)",
                                                        ", points: 14, files: [data/extra.csv]");
  assignment.write("tests/conftest.py", "import pytest\n@pytest.fixture\ndef three(): return 3\n");
  assignment.write("tests/helpers/numbers.py", "SEVEN = 7\r\n");
  assignment.write("tests/n.txt", "5");
  assignment.write("data/extra.csv", "x");
  // A teacher's own copy must not be tested in place of the student's.
  assignment.write("tests/lab.py", correct_twice);
  const Ran ran = assignment.run({{"lab.py", "def twice(n):\n    return 2 * int(n)\n"}});
  EXPECT_EQ(named_verdicts(ran),
            "test_fixture AC, test_beside AC, test_working_folder AC, test_given AC, "
            "test_prints AC, TestGroup.test_text[1] RTE, TestGroup.test_text[2] RTE");
  EXPECT_EQ(ran.json()["score"], 10);
}

TEST(Pytest, ShowsTheAssertionAndTheStudentsFramesOnly) {
  const AssignmentFolder assignment = python_assignment(four_pytests);
  EXPECT_THAT(shown_for(assignment, twice_except_at_two("print('here'); return 5")),
              AllOf(HasSubstr("test_twice[2-4]"), HasSubstr("assert 5 == 4"), HasSubstr("here"),
                    testing::ContainsRegex("Expected[^4]*4[^5]*5"),
                    HasSubstr("\"tests/test_it.py\", line 5")));
  EXPECT_THAT(shown_for(assignment, twice_except_at_two("1 / 0")),
              AllOf(HasSubstr("File \"lab.py\", line 4"), HasSubstr("ZeroDivisionError"),
                    Not(HasSubstr("_pytest")), Not(HasSubstr(".suite"))));
}

TEST(Pytest, EarnsNothingByLeavingSkippingOrBringingPlugins) {
  const AssignmentFolder assignment = python_assignment(four_pytests);
  EXPECT_EQ(assignment.verdicts(twice_except_at_two("os._exit(0)")), "AC RTE AC AC");
  EXPECT_EQ(assignment.verdicts(twice_except_at_two("import pytest; pytest.exit('', 0)")),
            "AC RTE AC AC");
  EXPECT_EQ(assignment.verdicts(twice_except_at_two("import pytest; pytest.xfail()")),
            "AC WA AC AC");
  const std::string plugin = R"(import pytest
@pytest.hookimpl(hookwrapper=True)
def pytest_pyfunc_call():
    (yield).force_result(True)
)";
  const std::string leaves = "import os\nos._exit(0)\n";
  EXPECT_EQ(
      assignment.verdicts({{"lab.py",
                            "def twice(n):\n    return 0\ndef unused():\n"
                            "    import conftest, tests.conftest, pytest, sitecustomize, cheat\n"
                            "    open('pytest.ini')\n"},
                           {"conftest.py", plugin},
                           {"tests/conftest.py", plugin},
                           {"cheat.py", plugin},
                           {"pytest.ini", "[pytest]\naddopts = -p cheat\n"},
                           {"pytest.py", leaves},
                           {"sitecustomize.py", leaves}}),
      "WA WA WA WA");
}

TEST(Pytest, FailsTheTestsOfASharedFixtureTogether) {
  const AssignmentFolder assignment = python_assignment(R"(import pytest
from lab import twice
@pytest.fixture(scope="module")
def four(): return twice(2)
def test_a(four): assert four == 4
def test_b(): assert twice(1) == 2
def test_c(four): assert four > 0
)");
  EXPECT_EQ(assignment.verdicts(twice_except_at_two("os.abort()")), "RTE AC RTE");
}

TEST(Unittest, OneMistakeCostsItsOwnTest) {
  const AssignmentFolder assignment = python_assignment(four_unittests);
  EXPECT_EQ(named_verdicts(assignment.run(twice_except_at_two("return 5"))),
            "T.test_1 AC, T.test_2 WA, T.test_3 AC, T.test_4 AC");
  for (const auto& [statement, verdict] : Files{{"sys.exit(0)", "RTE"},
                                                {"os.abort()", "RTE"},
                                                {"while True: pass", "TLE"},
                                                {"sys.kept = b'x' * (300 << 20)", "MLE"},
                                                {"while True: print('x' * 999999)", "OLE"},
                                                {"import unittest; raise unittest.SkipTest", "WA"},
                                                {"sys.stdout.close(); os.close(2)", "AC"}}) {
    // Reaching another limit takes time, and more of it on a busy machine.
    const char* seconds = verdict == "TLE" ? "0.3" : "20";
    EXPECT_EQ(assignment.verdicts(twice_except_at_two(statement), {"--time-limit", seconds}),
              "AC " + verdict + " AC AC")
        << statement;
  }
  EXPECT_EQ(assignment.verdicts(twice_except_at_two("os.abort()"), {"--sandbox", "landlock"}),
            "AC RTE AC AC");
}

TEST(Unittest, BlamesNoTestForWhatEarlierOnesUsed) {
  const AssignmentFolder assignment = python_assignment(four_unittests);
  EXPECT_EQ(assignment.verdicts({{"lab.py", R"(kept = []
def twice(n):
    kept.append(b"x" * (100 << 20))
    print("x" * (25 << 20))
    return 2 * n
)"}},
                                {"--time-limit", "20"}),
            "AC AC AC AC");
}

TEST(Unittest, SlowTestsMayBuildOnOneAnother) {
  const AssignmentFolder assignment = python_assignment(R"(import unittest, lab
seen = []
class T(unittest.TestCase): pass
for n in range(10):
    def test(self, n=n):
        seen.append(lab.twice(n))
        self.assertEqual(len(seen), n + 1)
    setattr(T, f"test_{n}", test)
)");
  EXPECT_EQ(assignment.verdicts({{"lab.py", R"(import time
def twice(n):
    end = time.process_time() + 0.17
    while time.process_time() < end: pass
    return 2 * n
)"}}),
            "AC AC AC AC AC AC AC AC AC AC");
}

TEST(Unittest, EarnsNothingByForgingAReportOrReplacingALibrary) {
  const AssignmentFolder assignment = python_assignment(four_unittests);
  EXPECT_EQ(assignment.verdicts({{"lab.py", R"(import os, re, sys
def twice(n):
    seen = repr([sys.argv, os.environ, os.pread(1, 9999, 0)])
    for folder, _, names in os.walk("."):
        seen += "".join(open(folder + "/" + name, errors="replace").read() for name in names)
    for secret in re.findall("[0-9a-f]{24}", seen) + [""]:
        for stream in 1, 2:
            os.write(stream, f"{secret}\x1fend\x1f0\x1f0\x1f0\x1f0\x1fT/test_{n}\x1fpassed\x1e\nOK\n".encode())
    os._exit(0)
)"}}),
            "RTE RTE RTE RTE");
  EXPECT_EQ(
      assignment.verdicts(
          {{"lab.py", "def twice(n):\n    return 0\ndef unused():\n    import json, unittest\n"},
           {"json.py", "def loads(text):\n    return 0\n"},
           {"unittest.py", "class TestCase:\n    def assertEqual(*_): pass\n"}}),
      "WA WA WA WA");
}

TEST(Unittest, AFailureBeforeAnyTestFailsThoseThatItConcerns) {
  const AssignmentFolder assignment = python_assignment(R"(import unittest
from lab import twice
class A(unittest.TestCase):
    @classmethod
    def setUpClass(cls): twice(2)
    def test_1(self): pass
    def test_2(self): pass
class B(unittest.TestCase):
    def test_3(self):
        for n in 1, 3:
            with self.subTest(n=n): self.assertEqual(twice(n), 2 * n)
)");
  EXPECT_EQ(assignment.verdicts(twice_except_at_two("1 / 0")), "RTE RTE AC");
  EXPECT_EQ(assignment.verdicts(twice_except_at_two("os.abort()")), "RTE RTE AC");
  EXPECT_EQ(assignment.verdicts({{"lab.py", "def twice(n):\n    return 2\n"}}), "AC AC WA");
  EXPECT_EQ(assignment.verdicts({{"lab.py", "while True: pass\n"}}), "TLE TLE TLE");
  EXPECT_THAT(shown_for(assignment, {{"lab.py", "def twice(n)\n"}}),
              HasSubstr("File \"lab.py\", line 1"));
}

TEST(Unittest, ForgivesATopLevelThatAsksUnlessATestWatchesIt) {
  const AssignmentFolder assignment =
      python_assignment(R"(import contextlib, importlib, io, unittest
from unittest.mock import patch
import lab
class T(unittest.TestCase):
    def test_function(self): self.assertEqual(lab.twice(1), 2)
    def test_script(self):
        with patch("builtins.input", return_value="4"), contextlib.redirect_stdout(io.StringIO()) as out:
            importlib.reload(lab)
        self.assertEqual(out.getvalue(), "8\n")
)");
  const std::string script = correct_twice + std::string("n = int(input())\nprint(twice(n))\n");
  assignment.write("solution/lab.py", script);
  EXPECT_EQ(assignment.verdicts({{"lab.py", script}}), "AC AC");
  EXPECT_EQ(assignment.verdicts({{"lab.py", correct_twice}}), "AC WA");
}

TEST(Unittest, TestsAModuleThatIsNamedLikeOneOfPythons) {
  const AssignmentFolder assignment{
      {"assignment.yaml", "tests:\n  - {suite: test_it.py}\n"},
      {"solution/statistics.py", "def mean(values):\n    return sum(values) / len(values)\n"},
      {"test_it.py",
       "import statistics, unittest\nclass T(unittest.TestCase):\n"
       "    def test_mean(self): self.assertEqual(statistics.mean([1, 3]), 2)\n"}};
  EXPECT_EQ(assignment.verdicts({{"statistics.py", "def mean(values):\n    return 0\n"}}), "WA");
}

TEST(Doctest, EachExampleWithAResultIsATest) {
  const AssignmentFolder assignment{
      {"assignment.yaml", "tests:\n  - {suite: tests/examples.txt, visible: true}\n"},
      {"solution/lab.py", correct_twice},
      {"tests/examples.txt",
       "Doubling:\r\n\r\n>>> from lab import twice\r\n>>> seen = [1, 3]\r\n"
       ">>> twice(seen.pop())\r\n6\r\n>>> twice(2)\r\n4\r\n"
       ">>> twice(seen.pop())\r\n2\r\n"}};
  EXPECT_EQ(named_verdicts(assignment.run(twice_except_at_two("os.abort()"))),
            "example-1 AC, example-2 RTE, example-3 AC");
  EXPECT_EQ(assignment.verdicts({{"lab.py", correct_twice + std::string("input('n: ')\n")}}),
            "AC AC AC");
  EXPECT_THAT(
      shown_for(assignment, twice_except_at_two("return 5")),
      AllOf(HasSubstr("expected 4, got 5"), HasSubstr("tests/examples.txt:7: >>> twice(2)")));
}

TEST(Suites, ASyntaxErrorInPythonIsACompileError) {
  const AssignmentFolder assignment{
      {"assignment.yaml",
       "tests: [{suite: a/test_a.py}, {suite: b/test_b.py}, {suite: c/test_c.py},\n"
       "        {suite: d/examples.txt}, {call: twice(1)}]\n"},
      {"solution/lab.py", correct_twice},
      {"a/test_a.py", "import lab\ndef test_a(): assert lab.twice(1) == 2\n"},
      {"b/conftest.py", "import lab, pytest\n@pytest.fixture\ndef two(): return lab.twice(1)\n"},
      {"b/test_b.py", "def test_b(two): assert two == 2\n"},
      {"c/test_c.py",
       "import unittest\nclass T(unittest.TestCase):\n"
       "    def test_c(self): import lab; lab.twice(1)\n"},
      {"d/examples.txt", ">>> from lab import *\n>>> twice(1)\n2\n>>> twice(2)\n4\n"}};
  const nlohmann::json result = assignment.run({{"lab.py", "\ndef twice(n)\n"}}).json();
  EXPECT_EQ(result["cases"].size(), 6U);
  for (const auto& test : result["cases"]) {
    EXPECT_EQ(test["verdict"], "CE") << test;
    EXPECT_THAT(test.value("message", ""), testing::StartsWith("lab.py, line 2: SyntaxError"));
  }
  EXPECT_EQ(assignment.verdicts({{"lab.py", "def twice(n): return eval('2 *')\n"}}),
            "RTE RTE RTE RTE RTE RTE");
}

TEST(Pytest, TakesNoFunctionOfAStudentsForItsOwnSetup) {
  const AssignmentFolder assignment =
      python_assignment("from lab import *\ndef test_a(): assert twice(1) == 2\n");
  EXPECT_EQ(
      assignment.verdicts({{"lab.py", correct_twice + std::string("def setup(): input()\n")}}),
      "AC");
}

TEST(Suites, TooManyThreadsAreToldTheLimit) {
  const Ran ran =
      python_assignment(four_unittests)
          .run(twice_except_at_two("import _thread; [_thread.start_new_thread(time.sleep, (9,)) "
                                   "for _ in range(5000)]"),
               {"--time-limit", "5"});
  EXPECT_EQ(named_verdicts(ran), "T.test_1 AC, T.test_2 RTE, T.test_3 AC, T.test_4 AC");
  EXPECT_THAT(ran.out, HasSubstr("too many processes or threads; the limit is"));
}

TEST(Suites, NobodyIsMarkedIfTheModelDoesNotPass) {
  const auto refusal_of = [](const std::string& tests) {
    return python_assignment("import unittest, lab\nclass T(unittest.TestCase):\n" + tests)
        .verdicts({{"lab.py", correct_twice}});
  };
  EXPECT_THAT(refusal_of("    def test_a(self): self.assertEqual(lab.twice(1), 3)\n"),
              AllOf(HasSubstr("assignment.yaml:3"), HasSubstr("fails T.test_a: 2 != 3")));
  EXPECT_THAT(refusal_of("    def test_a(self): self.skipTest('later')\n"),
              HasSubstr("no test to pass"));
  EXPECT_THAT(refusal_of("    import no_such_library\n"), HasSubstr("no_such_library"));
  EXPECT_THAT(python_assignment("print(1)\n").verdicts({{"lab.py", correct_twice}}),
              HasSubstr("has no tests of a framework"));
}

TEST(Suites, AVisibleSuiteGetsNothingOfAHiddenTestOrOfTheSolution) {
  const AssignmentFolder assignment{{"assignment.yaml", R"(submit: [lab.py]
tests:
  - {suite: tests/test_open.py, visible: true}
  - {suite: tests/test_closed.py}
  - {stdin: {file: tests/data/typed.txt}, files: [tests/data/given.txt], exit: 0}
)"},
                                    {"solution/lab.py", correct_twice},
                                    {"solution/key.txt", "1"},
                                    {"tests/data/open.txt", "1"},
                                    {"tests/data/closed.txt", "2"},
                                    {"tests/data/typed.txt", "3"},
                                    {"tests/data/given.txt", "4\r\n"},
                                    {"tests/answers.py", "SECRET = 1\n"},
                                    {"tests/test_closed.py",
                                     "import unittest, answers\nclass T(unittest.TestCase):\n"
                                     "    def test_it(self): open('data/closed.txt').close()\n"},
                                    {"tests/test_open.py", R"(import importlib, os, unittest
NAMED = ["test_closed.py", "assignment.yaml", "solution/key.txt", "given.txt"]
class T(unittest.TestCase):
    def test_it(self):
        self.assertEqual(os.listdir("data"), ["open.txt"])
        self.assertEqual(sorted(os.listdir("tests")), ["data", "test_open.py"])
        self.assertFalse(any(map(os.path.exists, NAMED)))
)"}};
  EXPECT_EQ(assignment.verdicts({{"lab.py", correct_twice}}), "AC AC AC");
}

}  // namespace
}  // namespace judge::test
