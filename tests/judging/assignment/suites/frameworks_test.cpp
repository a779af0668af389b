#include "judging/assignment/suites/frameworks.hpp"

#include "support/command.hpp"

namespace judge::test {
namespace {

std::string framework_name_of(const char* file, std::string_view text) {
  const Framework* found = framework_of(file, text);
  return found != nullptr ? found->name : "none";
}

TEST(Frameworks, AreKnownByTheSuitesText) {
  EXPECT_EQ(framework_name_of("t.py", "from unittest.mock import patch\ndef test_a(): pass"),
            "pytest");
  EXPECT_EQ(framework_name_of("t.py", "class TestA:\n  def test_a(self): pass"), "pytest");
  EXPECT_EQ(framework_name_of("t.py", "class TestA(unittest.TestCase):\n  def test_a(s): 1"),
            "unittest");
  EXPECT_EQ(framework_name_of("t.py", "'''\n>>> 1\n1\n'''"), "doctest");
  EXPECT_EQ(framework_name_of("t.md", "def test_a\n    >>> 1\n"), "doctest");
  EXPECT_EQ(
      framework_name_of("T.java", "import org.junit.Assert;\nimport org.junit.jupiter.api.*;"),
      "JUnit 5");
  EXPECT_EQ(framework_name_of("T.java", "import junit.framework.TestCase; // \xe9"), "JUnit 4");
  EXPECT_EQ(framework_name_of("T.java", "int a = b\n  >>> 1;"), "none");
  EXPECT_EQ(framework_name_of("t.cc", "# include <gmock/gmock.h>"), "GoogleTest");
  EXPECT_EQ(framework_name_of("t.cpp", "#include \"../lib/catch.hpp\""), "Catch2");
  EXPECT_EQ(framework_name_of("t.cpp", "#include <catch2/catch_test_macros.hpp>"), "Catch2");
  EXPECT_EQ(framework_name_of("t.cpp", "#include \"catch_helpers.hpp\""), "none");
}

TEST(Frameworks, NobodyIsMarkedIfOneIsMissing) {
  const Folder folder{{"assignment.yaml", "tests: [{suite: tests/lab_test.cpp}]\n"},
                      {"solution/lab.cpp", "int one() { return 1; }\n"},
                      {"tests/lab_test.cpp", "#include <catch2/catch.hpp>\n"}};
  // Only the command sees the folder as empty.
  const auto without_catch2 = [](std::vector<std::string> command) {
    command.insert(
        command.begin(),
        {"sh", "-c",
         R"(exec unshare -rm sh -c 'mount -t tmpfs none /usr/include/catch2 && exec "$@"' sh "$@")",
         "sh"});
    return run_program(command);
  };
  if (without_catch2({"true"}).exit_code != 0) GTEST_SKIP() << "needs a mount namespace";
  const Ran ran = without_catch2(
      {judge_program(), "run", folder.path(), folder.path() / "solution", "--sandbox", "none"});
  EXPECT_EQ(ran.exit_code, 2) << ran;
  EXPECT_THAT(ran.err, testing::HasSubstr(
                           "needs Catch2, which is not installed; run: sudo apt install catch2"));
}

TEST(Frameworks, DoctorNamesThePackageOfEach) {
  const Folder folder{
      {"languages.yaml", "java: {tool: no-such-javac}\nkotlin: {tool: no-such-kotlinc}\n"}};
  const Ran ran =
      run_judge({"doctor", "--json"}, {folder.path(), {"JUDGE_LANGUAGES=languages.yaml"}});
  const auto frameworks = ran.json()["frameworks"].get<std::vector<nlohmann::json>>();
  const auto entry = [](const char* name, const char* status, const char* package) {
    return nlohmann::json{{"name", name}, {"status", status}, {"packages", {package}}};
  };
  EXPECT_THAT(frameworks, testing::Contains(entry("pytest", "ok", "python3-pytest")));
  EXPECT_THAT(frameworks, testing::Contains(entry("JUnit 4", "missing", "junit4")));
}

}  // namespace
}  // namespace judge::test
