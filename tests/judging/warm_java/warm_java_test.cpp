// Java programs are judged in a warm JVM and in a fresh one, and must come out the same.
#include <fmt/format.h>

#include <fstream>
#include <set>

#include "judging/assignment/runs/course.hpp"
#include "support/packages.hpp"

namespace judge::test {
namespace {

/// See programs.txt.
struct Listed {
  std::string fate;
  std::string name;
  std::string source;

  bool is_served() const { return fate == "warm" || fate == "ends"; }
};

std::vector<Listed> listed_programs() {
  std::vector<Listed> programs;
  const std::string text = read_file(source_root() / "tests/judging/warm_java/programs.txt");
  for (const std::string_view line : split(text, '\n')) {
    if (line.starts_with("=== ")) {
      const Words words = split_words(line);
      programs.push_back({.fate = words.at(1), .name = words.at(2)});
    } else if (!programs.empty()) {
      programs.back().source.append(line) += '\n';
    }
  }
  for (Listed& program : programs) {
    if (program.source.find("void main") != std::string::npos) continue;
    if (program.source.find("---\n") == std::string::npos) program.source += "---\n";
    program.source = fmt::format(
        "import java.io.*; import java.math.*; import java.util.*; import java.util.stream.*;\n"
        "public class Main {{ public static void main(String[] arguments) throws Exception {{\n"
        "{}}}\n",
        replace_all(program.source, "---\n", "}\n"));
  }
  return programs;
}

/// The numbers of the processes that wait for the program's next case.
std::set<std::string> servers_of(const Program& program) {
  std::set<std::string> servers;
  for (const fs::directory_entry& process : fs::directory_iterator("/proc")) {
    std::string command;
    std::getline(std::ifstream(process.path() / "cmdline"), command);
    if (command.find(program.files.folder.native()) != std::string::npos)
      servers.insert(process.path().filename());
  }
  return servers;
}

struct Seen {
  /// The verdict and its message, then standard output and standard error.
  Words texts;
  bool was_warm = false;
};

Seen judge_case(CaseJudge& case_judge, const Program& program, bool starts_warm) {
  TestCase test = case_judge.problem().cases.front();
  test.arguments = {"two words", "", "é"};
  Fd output;
  const CaseResult result =
      case_judge.judge(program, test, {.starts_warm = starts_warm, .output = &output});
  return {.texts = {std::string(to_string(result.verdict.value())), result.message,
                    output ? output.read(mib(1)) : "", result.evidence.value_or(Evidence()).errors},
          .was_warm = result.was_warm};
}

void compare_starts(CaseJudge& case_judge, const Program& program, const Listed& listed) {
  const Seen first = judge_case(case_judge, program, true);
  EXPECT_EQ(first.was_warm, listed.is_served());
  EXPECT_THAT(first.texts.front(), testing::AnyOf("WA", "RTE", "MLE"));
  // Otherwise that was a fresh run already.
  if (!first.was_warm) return;
  const Seen fresh = judge_case(case_judge, program, false);
  EXPECT_FALSE(fresh.was_warm);
  EXPECT_EQ(first.texts, fresh.texts);

  const std::set<std::string> servers = servers_of(program);
  EXPECT_EQ(servers.size(), listed.fate == "warm" ? 1U : 0U);
  for (int left = listed.fate == "warm" ? 3 : 1; left > 0; --left) {
    const Seen later = judge_case(case_judge, program, true);
    EXPECT_TRUE(later.was_warm);
    EXPECT_EQ(later.texts, fresh.texts);
  }
  EXPECT_EQ(servers_of(program), servers);
}

class WarmJava : public testing::TestWithParam<Tier> {
 protected:
  void SetUp() override {
    if (!is_installed("javac")) GTEST_SKIP() << "needs Java";
    setenv("JUDGE_CACHE_DIR", shared_cache().c_str(), 1);
    engine.emplace(Settings{.jobs = 1, .tier = GetParam()}, silent_);
    const std::string refusal = error_of([&] { engine->sandbox.tier(); });
    if (refusal != "(no error)") GTEST_SKIP() << refusal;
  }

  /// For each case, all but its time and memory, and then whether it was warm.
  static std::pair<nlohmann::json, std::vector<bool>> run(const AssignmentFolder& assignment,
                                                          const Files& submission, Words options) {
    options.insert(options.end(), {"--sandbox", std::string(to_string(GetParam()))});
    nlohmann::json cases = assignment.run(submission, options).json()["cases"];
    std::vector<bool> were_warm;
    for (nlohmann::json& test : cases) {
      were_warm.push_back(test.contains("warm"));
      for (const char* key : {"warm", "cpu_seconds", "wall_seconds", "peak_bytes"}) test.erase(key);
    }
    return {cases, were_warm};
  }

  /// Returns the verdicts, each with a star if its case was warm.
  static std::string compare_commands(const AssignmentFolder& assignment, const Files& submission) {
    const auto [fresh, fresh_marks] = run(assignment, submission, {"--no-warm-start"});
    const auto [warm, warm_marks] = run(assignment, submission, {"--jobs", "1"});
    EXPECT_THAT(fresh_marks, testing::Each(false));
    EXPECT_EQ(warm, fresh);
    Words verdicts;
    for (std::size_t index = 0; index < warm.size(); ++index)
      verdicts.push_back(warm[index].value("verdict", "") + (warm_marks[index] ? "*" : ""));
    return join(verdicts, " ");
  }

  std::optional<Engine> engine;

 private:
  Observer silent_;
};

TEST_P(WarmJava, ProgramsDoWhatTheyDoInAFreshJvm) {
  const Package package{{"1.in", "3\n1 2 3\n"}, {"1.ans", "what none of them prints\n"}};
  Problem problem = package.load();
  problem.limits.time = Seconds(10);
  CaseJudge case_judge(problem, engine->sandbox, engine->toolchain, engine->cache);
  const std::vector<Listed> programs = listed_programs();
  ASSERT_FALSE(programs.empty());
  const Folder sources;
  std::vector<BuildRequest> requests;
  requests.reserve(programs.size());
  for (const Listed& listed : programs) {
    requests.push_back(case_judge.submission_request(
        {.location = sources.write(listed.name + "/Main.java", listed.source)}));
  }
  engine->toolchain.expect(requests);
  for (std::size_t index = 0; index < programs.size(); ++index) {
    SCOPED_TRACE(programs[index].name);
    const Build build = engine->toolchain.build(requests[index]);
    ASSERT_TRUE(build.program) << build.diagnostics;
    compare_starts(case_judge, build.program.value(), programs[index]);
  }
}

TEST_P(WarmJava, CallsAndRunsOfAnAssignment) {
  const AssignmentFolder assignment{{"assignment.yaml", R"yaml(
language: java
time_limit: 10
build: {flags: -ea}
prompts: ignore
tests:
  - {call: Lab.next(), returns: 1}
  - {call: Lab.next() + 1, returns: 2}
  - {call: new Lab(), returns: {size: 4}}
  - {call: Lab.check(), returns: 1}
  - {call: Lab.load(), returns: 1}
  - {call: Lab.leave(), returns: 1}
  - {call: Lab.next() + 2, returns: 3}
  - {stdin: "4", stdout: "8 €"}
  - {stdin: "5", stdout: "10 €"}
  - {call: Lab.endless(), returns: 1}
)yaml"}};
  const Files submission{{"Lab.java", R"java(
public class Lab {
  private int size = 4;
  static int calls;
  public int getSize() { return size; }
  static int next() { return ++calls; }
  static int check() { assert calls > 0 : "too early"; return 1; }
  static int load() throws java.io.IOException {
    new java.io.FileWriter("empty.txt").close();
    return new java.util.Scanner(new java.io.File("empty.txt")).nextInt();
  }
  static int leave() { System.exit(0); return 1; }
  static int endless() { return endless() + 1; }
  public static void main(String[] arguments) {
    System.out.print("Number: ");
    System.out.println(new java.util.Scanner(System.in).nextInt() * 2 * next() + " €");
  }
}
)java"}};
  EXPECT_EQ(compare_commands(assignment, submission), "AC* AC* AC* RTE* RTE* RTE* AC* AC* AC* RTE");
}

TEST_P(WarmJava, ALibraryInAJarStartsAnewToo) {
  const AssignmentFolder assignment{
      {"assignment.yaml",
       "{language: java, time_limit: 10, build: {libraries: [lib/counter.jar]}, tests: [\n"
       "  {stdin: a, stdout: '1'}, {stdin: b, stdout: '1'}, {stdin: c, stdout: '1'}]}\n"}};
  const Folder library{
      {"Counter.java", "package lib; public class Counter { public static int count; }"}};
  fs::create_directory(assignment / "lib");
  const Ran made =
      run_program({"sh", "-c", "javac -d . Counter.java && jar cf \"$0\" lib/Counter.class",
                   assignment / "lib/counter.jar"},
                  {.directory = library.path()});
  ASSERT_EQ(made.exit_code, 0) << made;
  const Files submission{{"Main.java", R"java(
class Main {
  public static void main(String[] arguments) { System.out.println(++lib.Counter.count); }
}
)java"}};
  EXPECT_EQ(compare_commands(assignment, submission), "AC* AC* AC*");
}

INSTANTIATE_TEST_SUITE_P(Tiers, WarmJava, testing::Values(Tier::namespaces, Tier::landlock),
                         [](const auto& tier) { return std::string(to_string(tier.param)); });

}  // namespace
}  // namespace judge::test
