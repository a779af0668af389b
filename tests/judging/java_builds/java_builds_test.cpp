// The shortcuts for a class in Java, each against the plain way.
#include "support/assignment.hpp"
#include "toolchain/compile_server.hpp"

namespace judge::test {
namespace {

using testing::HasSubstr;

class CompileServer : public testing::Test {
 protected:
  CompileServer() {
    // The first few are left to compile().
    for (int i = 0; i < 2; ++i) outcome_of({{"A.java", "class A {}"}}, true);
  }

  /// All that a compile leaves and says, by name. Nothing if the server declines.
  Files outcome_of(const Files& sources, bool in_server, const Words& flags = {}) {
    const Folder source;
    const Folder built;
    for (const auto& [name, text] : sources) source.write(name, text);
    Unit unit = make_unit({.source = source.path(), .is_jury = true, .is_library = true}, table);
    unit.additions.flags = flags;
    const BuildPlan plan{unit, tools};
    const auto compiled = in_server ? servers.compile(plan, {}, built.path())
                                    : compile(sandbox, unit, plan.to_compile({}), {}, built.path());
    if (!compiled) return {};
    Files files{{compiled->succeeded ? "notes" : "errors", compiled->diagnostics}};
    for (const fs::path& file : fs::recursive_directory_iterator(built.path())) {
      if (fs::is_regular_file(file)) files[file.lexically_relative(built.path())] = read_file(file);
    }
    return files;
  }

  Cache cache{shared_cache()};
  Sandbox sandbox;
  FileStates states;
  LanguageTable table{std::nullopt};
  Installation tools = find_installation(table.named("java"), nullptr, cache, states);
  Toolchain toolchain{sandbox, cache};
  CompileServers servers{sandbox, toolchain.warm_servers()};
};

TEST_F(CompileServer, LeavesAndSaysWhatAFreshCompilerDoes) {
  const std::string user = "class Main { int n = Hélper.N; }";
  const std::vector<std::pair<Files, std::string>> programs{
      {{{"Main.java", user}, {"Hélper.java", "class Hélper { static final int N = 1; }"}}, "notes"},
      {{{"Main.java", user}}, "errors"},
      {{{"Main.java", user}, {"Hélper.java", "class Hélper { static final int N = 2; }"}}, "notes"},
      {{{"Main.java", "class Main { CompileServer server; }"}}, "errors"},
      {{{"Main.java", "class Main { int f() { retrun 1 } "}}, "errors"},
      {{{"p/a b.java", "package p; class A { { new java.util.ArrayList().add(1); } }"}}, "notes"}};
  for (const auto& [sources, kind] : programs) {
    const Files fresh = outcome_of(sources, false);
    EXPECT_TRUE(fresh.contains(kind)) << sources.begin()->second;
    EXPECT_EQ(outcome_of(sources, true), fresh);
  }
}

TEST_F(CompileServer, TakesOnNothingThatCouldRunCode) {
  const Files plain{{"A.java", "class A {}"}};
  Files with_plugin = plain;
  with_plugin["META-INF/services/com.sun.source.util.Plugin"] = "Mine\n";
  EXPECT_EQ(outcome_of(with_plugin, true), Files());
  EXPECT_EQ(outcome_of(plain, true, {"-proc:only"}), Files());
  EXPECT_EQ(outcome_of(plain, true, {"-Xplugin:Mine"}), Files());
  EXPECT_EQ(outcome_of(plain, true, {"-no-such-option"}), Files());
  EXPECT_TRUE(outcome_of(plain, true).contains(".out/A.class"));
}

std::string lab_returning(const std::string& value) {
  return "public class Lab { public static int twice(int n) { return " + value + "; } }\n";
}

nlohmann::json students_in(const Folder& assignment, const Folder& submissions,
                           const std::string& option) {
  const Folder marks;
  const Ran ran = run_judge(
      {"grade", assignment.path(), submissions.path(), "-o", marks.path(), "--no-cache", option});
  EXPECT_EQ(ran.exit_code, 0) << ran;
  nlohmann::json students = nlohmann::json::parse(marks.read("results.json"))["students"];
  for (auto& student : students) {
    for (auto& test : student["cases"]) {
      for (const char* key : {"cpu_seconds", "wall_seconds", "peak_bytes"}) test.erase(key);
    }
  }
  return students;
}

// Three students repay no archive, and six do.
void expect_same_results_with_archive(const std::string& imports) {
  const Folder assignment{{"assignment.yaml", "tests: [{suite: LabTest.java, visible: true}]\n"},
                          {"solution/Lab.java", lab_returning("2 * n")},
                          {"LabTest.java", imports + R"(
public class LabTest {
  @Test public void one() { assertEquals(2, Lab.twice(1)); }
  @Test public void two() { assertEquals(4, Lab.twice(2)); }
})"}};
  const Folder submissions{{"a/Lab.java", lab_returning("n + 1")},
                           {"b/Lab.java", lab_returning("4 / (n - 1)")},
                           {"c/Lab.java", "public class Lab {}\n"}};
  const nlohmann::json plain = students_in(assignment, submissions, "--no-warm-start");
  submissions.write("d/Lab.java", lab_returning("n +"));
  submissions.write("e/Lab.java", lab_returning("n + n"));
  submissions.write("f/Lab.java", lab_returning(R"(Integer.parseInt(
      System.getProperty("java.vm.info").contains("sharing") + " " +
      java.lang.management.ManagementFactory.getRuntimeMXBean().getInputArguments().toString()
          .contains("SharedArchiveFile")))"));
  const nlohmann::json quick = students_in(assignment, submissions, "--jobs=1");
  std::string verdicts;
  for (const auto& student : quick) verdicts += student["verdict"].get<std::string>() + " ";
  EXPECT_EQ(verdicts, "WA RTE CE CE AC RTE ");
  for (std::size_t i = 0; i < 3; ++i) EXPECT_EQ(quick.at(i), plain.at(i));
  EXPECT_THAT(quick.at(5)["message"].get<std::string>(), HasSubstr("true true"));
}

TEST(ArchiveOfClasses, ChangesNoResultOfJUnit5) {
  expect_same_results_with_archive(
      "import static org.junit.jupiter.api.Assertions.*; import org.junit.jupiter.api.Test;");
}

TEST(ArchiveOfClasses, ChangesNoResultOfJUnit4) {
  expect_same_results_with_archive("import static org.junit.Assert.*; import org.junit.Test;");
}

TEST(JUnit5, RunsJUnit4TestsAmongItsOwn) {
  const AssignmentFolder assignment{{"assignment.yaml", "tests: [{suite: LabTest.java}]\n"},
                                    {"solution/Lab.java", lab_returning("2 * n")},
                                    {"LabTest.java", R"(public class LabTest {
  @org.junit.jupiter.api.Test public void a() { assert Lab.twice(1) == 2; }
  @org.junit.Test public void b() { assert Lab.twice(2) == 4; }
})"}};
  EXPECT_EQ(assignment.verdicts({{"Lab.java", lab_returning("n * n")}}), "WA AC");
}

TEST(EndlessTest, IsLateOnlyIfItIsSoWithNoTestBeforeIt) {
  const AssignmentFolder assignment{
      {"assignment.yaml", "time_limit: 0.3\ntests: [{suite: LabTest.java}]\n"},
      {"solution/Lab.java", lab_returning("2 * n")},
      {"LabTest.java", R"(import org.junit.*;
@FixMethodOrder(org.junit.runners.MethodSorters.NAME_ASCENDING)
public class LabTest {
  @Test public void a() { Lab.twice(1); }
  @Test public void b() { Lab.twice(2); }
  @Test public void c() { Lab.twice(3); }
  @Test public void d() { Lab.twice(4); }
})"}};
  EXPECT_EQ(assignment.verdicts({{"Lab.java", R"(public class Lab {
  static int last;
  public static int twice(int n) { while (last == 1 || n == 3) {} return last = n; }
})"}}),
            "AC AC TLE AC");
}

}  // namespace
}  // namespace judge::test
