// Watching, progress, completion and listening, as a user at a terminal meets them.
#include "base/text.hpp"
#include "practice/window.hpp"
#include "sandbox/host.hpp"

namespace judge {
namespace {

using test::Folder;
using test::Window;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

class InATerminal : public testing::Test {
 protected:
  void SetUp() override {
    if (!Window::is_available()) GTEST_SKIP() << "tmux is not installed";
  }
};

class AtEachWidth : public InATerminal, public testing::WithParamInterface<int> {};
INSTANTIATE_TEST_SUITE_P(, AtEachWidth, testing::Values(80, 40));

TEST_P(AtEachWidth, WatchFollowsEveryKindOfSave) {
  const Folder folder{{"a.c",
                       "#include <stdio.h>\n#include \"k.h\"\nint main() { int n; scanf(\"%d\", "
                       "&n); printf(\"%d\", n * K); }"},
                      {"k.h", "#define K 2"},
                      {"test/1.in", "0"},
                      {"test/1.out", "0"},
                      {"test/2.in", "2"},
                      {"test/2.out", "6"}};
  // tmux can miss its own child's end, so a shell reports it.
  const Window window(folder, GetParam(),
                      {"sh", "-c", "trap : INT; judge run a.c --watch; echo ended with $?"});
  EXPECT_THAT(window.wait_for("Watching"),
              testing::AllOf(StartsWith("AC  1"), HasSubstr("expected 6, got 4")));

  // write() saves by renaming.
  folder.write("k.h", "#define K 3");
  EXPECT_THAT(window.wait_for("2 of 2 cases"), StartsWith("AC  2"));
  folder.write("test/3.in", "5");
  window.wait_for("3 has no answer");
  test::run_program({"sh", "-c", "echo 16 >test/3.out"}, {folder.path()});
  window.wait_for("expected 16, got 15");
  folder.write("problem.yaml", "nonsense: 1");
  window.wait_for("nonsense");
  folder.write("problem.yaml", "tolerance: 0.1");
  window.wait_for("3 of 3 cases");
  window.press({"C-c"});
  window.wait_for("ended with 130");
}

TEST_F(InATerminal, WatchFollowsAnAssignmentAndItsSubmission) {
  const std::string tests = "tests:\n- {stdin: {file: tests/word.txt}, points: ";
  const Folder folder{{"assignment.yaml", tests + "2}"},
                      {"tests/word.txt", "one\n"},
                      {"solution/say.py", "print(input())"},
                      {"say.py", "print('none')"}};
  const Window window(folder, 80, {"judge", "run", "say.py", "--watch"});
  window.wait_for("0 of 2 points");
  folder.write("say.py", "print('one')");
  window.wait_for("2 of 2 points");
  folder.write("assignment.yaml", tests + "3}");
  window.wait_for("3 of 3 points");
  folder.write("tests/word.txt", "two\n");
  window.wait_for("0 of 3 points");
  folder.write("solution/say.py", "print('one')");
  window.wait_for("3 of 3 points");
}

TEST_F(InATerminal, WatchKeepsTheStaticValidatorAfterACaseHasFailed) {
  const Folder folder{
      {"p/problem.yaml", "problem_format_version: 2025-09\ntime_limit: 5"},
      {"p/data/secret/1.in", ""},
      {"p/data/secret/1.ans", "1"},
      {"p/data/secret/test_group.yaml", "static_validation_score: pass-fail"},
      {"p/static_validator/v.py", "exit(43 if 'eval' in open('a.py').read() else 42)"},
      {"a.py", "print(2)"}};
  const Window window(folder, 80, {"judge", "run", "p", "a.py", "--watch"});
  window.wait_for("expected 1, got 2");
  folder.write("a.py", "print(eval('1'))");
  window.wait_for("WA  secret/static-validation");
}

TEST_F(InATerminal, WatchFollowsTheFilesThatComeWithALoneOne) {
  const Folder folder{{"lab/assignment.yaml", "submit: [a.py, b.py]\ntests: [{stdout: '1'}]"},
                      {"a.py", "import b\nprint(b.n)"},
                      {"b.py", "n = 0"}};
  const Window window(folder, 80, {"judge", "run", "lab", "a.py", "--watch"});
  window.wait_for("0 of 1 point");
  folder.write("b.py", "n = 1");
  window.wait_for("1 of 1 point");
}

TEST_P(AtEachWidth, ProgressKeepsToOneLineAndASaveOvertakesIt) {
  const std::string name(100, 'n');
  const Folder folder{{"a.py", "import time\ntime.sleep(float(input()))"},
                      {"1" + name + ".in", "0.4"},
                      {"1" + name + ".out", ""},
                      {"2.in", "3000"},
                      {"2.out", ""}};
  const Window window(folder, GetParam(),
                      {"judge", "run", "a.py", "--watch", "--time-limit", "3000"});
  EXPECT_EQ(split(trim(window.wait_for("1/2")), '\n').size(), 1U);
  folder.write("a.py", "");
  const std::string screen = window.wait_for("Watching");
  EXPECT_THAT(screen, testing::AllOf(HasSubstr("AC Accepted"), Not(HasSubstr("Judging"))));
  EXPECT_THAT(split(screen, '\n').at(1), StartsWith("AC  2"));
}

TEST_F(InATerminal, BothShellsComplete) {
  const Folder folder{{"solution.cpp", ""}};
  for (const std::string shell : {"bash", "zsh"}) {
    if (!find_program(shell)) GTEST_SKIP() << shell << " is not installed";
    const Window window(folder, 80, {"HISTFILE=", shell, shell == "zsh" ? "-f" : "--norc"});
    if (shell == "zsh") window.press({"autoload -U compinit; compinit -D -u", "Enter"});
    window.press({"source <(judge completion " + shell + "); echo $((6 * 7))ready", "Enter"});
    window.wait_for("42ready");
    window.press({"judge ru", "Tab", "--sandb", "Tab", "land", "Tab", "solu", "Tab"});
    window.wait_for("judge run --sandbox landlock solution.cpp");
  }
}

TEST(Manual, HasEveryCommandAndAnExample) {
  if (!find_program("groff")) GTEST_SKIP() << "groff is not installed";
  const Folder folder{{"judge.1", test::run_judge({"manual"}).out}};
  const test::Ran page =
      test::run_program({"groff", "-man", "-ww", "-Tascii", "-P-cbou", "judge.1"}, {folder.path()});
  EXPECT_EQ(page.err, "");
  EXPECT_THAT(page.out,
              testing::AllOf(HasSubstr("judge grade"), HasSubstr("--watch"),
                             HasSubstr("judge run sol.cpp"), Not(HasSubstr("judge autograde"))));
}

class Listening : public InATerminal {
 protected:
  void SetUp() override {
    if (!Window::is_available() || !find_program("curl"))
      GTEST_SKIP() << "tmux or curl is not installed";
    window.emplace(
        folder, 120,
        std::vector<std::string>{"judge", "listen", "got", "--port", "0", "--template", "mine.py"});
    const std::string screen = window->wait_for("Ctrl-C");
    port = std::to_string(std::stoi(screen.substr(screen.find("port ") + 5)));
  }

  /// The status of the reply.
  std::string post(const std::string& body,
                   const std::string& header = "Origin: moz-extension://id",
                   const std::string& type = "application/json") const {
    return test::run_program({"curl", "-q", "-s", "--noproxy", "*", "-o", "/dev/null", "-w",
                              "%{http_code}", "-H", header, "-H", "Content-Type: " + type,
                              "--data-binary", "@" + folder.write("body", body).native(),
                              "http://127.0.0.1:" + port + "/"})
        .out;
  }

  static std::string message(const nlohmann::json& changes = nlohmann::json::object()) {
    nlohmann::json fields = {{"name", "B. Lantern Rows"},
                             {"group", "Round 1"},
                             {"url", "https://example.org/b"},
                             {"timeLimit", 1500},
                             {"memoryLimit", 128},
                             {"input", {{"type", "stdin"}}},
                             {"tests", {{{"input", "4\n"}, {"output", "8\n"}}}}};
    fields.update(changes);
    return fields.dump();
  }

  Folder folder{{"mine.py", "print(2 * int(input()))"}};
  std::optional<Window> window;
  std::string port;
};

TEST_F(Listening, AProblemArrivesReadyToJudgeAndWorkIsNeverOverwritten) {
  EXPECT_EQ(post(message()), "200");
  const auto result =
      test::run_judge({"run", "got/b-lantern-rows/sol.py", "--json"}, {folder.path()}).json();
  EXPECT_EQ(result["verdict"], "AC");
  EXPECT_EQ(result["time_limit_seconds"], 1.5);
  EXPECT_EQ(result["memory_limit_bytes"], mib(128).count);

  folder.write("got/b-lantern-rows/sol.py", "my work");
  EXPECT_EQ(post(message()), "200");
  window->wait_for("already there");
  EXPECT_EQ(post(message({{"url", "https://example.org/another"}})), "200");
  EXPECT_EQ(folder.read("got/b-lantern-rows/sol.py"), "my work");
  EXPECT_EQ(folder.read("got/b-lantern-rows-2/test/sample-1.out"), "8\n");
  EXPECT_THAT(test::run_judge({"listen", "--port", port}).err, HasSubstr("in use"));
}

TEST_F(Listening, FieldsStayData) {
  EXPECT_EQ(post(message({{"name", "../../x\"\nchecker: y"},
                          {"input", {{"type", "file"}, {"fileName", "../in"}}}})),
            "200");
  ASSERT_EQ(list_folder(folder / "got").size(), 1U);
  EXPECT_EQ(test::run_judge({"run", "got/x-checker-y/sol.py"}, {folder.path()}).exit_code, 0);
  window->wait_for("no usable name");
}

TEST_F(Listening, PagesAndBadBodiesAreRefused) {
  EXPECT_EQ(post(message(), "Origin: https://example.org"), "403");
  EXPECT_EQ(post(message(), "Origin: null"), "403");
  EXPECT_EQ(post(message(), "Host: example.org"), "403");
  EXPECT_EQ(post(message(), "Accept: */*", "text/plain"), "415");
  EXPECT_EQ(post(message(), "Transfer-Encoding: chunked"), "411");
  EXPECT_EQ(post(message(), "Content-Length: 99999999"), "413");
  for (const std::string& body : {std::string(100000, '['), std::string("{}"),
                                  message({{"timeLimit", "soon"}}), message({{"tests", {1}}})}) {
    EXPECT_EQ(post(body), "400");
  }
  EXPECT_FALSE(fs::exists(folder / "got"));
}

}  // namespace
}  // namespace judge
