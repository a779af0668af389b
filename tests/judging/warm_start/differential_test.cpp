// Classes of ordinary and odd Python programs are graded with and without warm starts. Nothing that
// a teacher or a student is told may differ, but for times and memory.
#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "judging/warm_start/bundle.hpp"
#include "support/measurements.hpp"

namespace judge::test {
namespace {

using Json = nlohmann::json;

// Only a failed case has its output and errors shown, so this rejects everything. Its message
// stands for the whole output, of which a page has only the start.
constexpr std::string_view digest_checker = R"(#include <stdio.h>
int main(int count, char **words) {
  FILE *output = fopen(words[2], "r");
  unsigned long size = 0, digest = 0;
  for (int byte; (byte = getc(output)) != EOF; size++) digest = digest * 1000003 + byte;
  fprintf(stderr, "%lu bytes with the digest %lx", size, digest);
  return 1;
})";

// The system's Python is the one that has numpy and pytest.
const Place with_system_python{.environment = {"PATH=/usr/bin:/bin"}};

struct Graded {
  Json result;
  std::string feedback;

  std::vector<std::string> of_cases(const char* field) const {
    std::vector<std::string> values;
    for (const Json& test : result.at("cases")) values.push_back(test.at(field));
    return values;
  }
  /// As in "AC WA AC", or one verdict if all are the same.
  std::string verdicts() const {
    const std::vector<std::string> all = of_cases("verdict");
    return std::set(all.begin(), all.end()).size() == 1 ? all[0] : join(all, " ");
  }
  std::size_t warm_cases() const {
    return std::ranges::count_if(result.at("cases"),
                                 [](const Json& test) { return test.value("warm", false); });
  }
  bool is_all_warm() const { return warm_cases() == result.at("cases").size(); }
  /// All that must not depend on how the program was started.
  std::string account() const {
    Json kept = result;
    for (Json& test : kept.at("cases")) {
      for (const char* field : {"cpu_seconds", "wall_seconds", "peak_bytes", "warm"})
        test.erase(field);
    }
    return without_measurements(kept.dump(1) + feedback.substr(feedback.find("<body>")));
  }
};

class Course : public Folder {
 public:
  Course(const Files& assignment, const std::vector<BundledStudent>& students) {
    write("lab/digest.c", digest_checker);
    for (const auto& [name, text] : assignment) write(fs::path("lab") / name, text);
    for (const BundledStudent& student : students) {
      for (const auto& [name, text] : student.files)
        write(fs::path("class") / student.name / name, text);
    }
  }

  /// With one job, so that each case follows the one before it in the same server.
  std::map<std::string, Graded> grade(const std::string& tier,
                                      std::vector<std::string> options = {}) const {
    const Folder marks;
    options.insert(options.begin(), {"grade", *this / "lab", *this / "class", "--out", marks.path(),
                                     "--main", "main.py", "--sandbox", tier, "-j1", "--json"});
    const Json all = run_judge(options, with_system_python).json();
    std::map<std::string, Graded> students;
    for (const Json& student : all.at("students"))
      students[student.at("id")] = {student, marks.read(student.at("feedback").get<std::string>())};
    return students;
  }
};

/// Why this machine cannot run the test; empty if it can.
std::string obstacle(const std::string& tier, const std::string& library) {
  const std::string look = "from importlib.util import find_spec\nassert find_spec('{}'), 'absent'";
  const Folder folder{{"1.in", ""}, {"1.ans", ""}, {"a.py", replace_all(look, "{}", library)}};
  const Ran ran = run_judge({"run", folder / "a.py", "--sandbox", tier}, with_system_python);
  if (ran.err.find("the sandbox cannot start") != std::string::npos) return ran.err;
  return ran.out.find("absent") == std::string::npos ? "" : library + " is not installed";
}

const auto both_tiers = testing::Values("namespaces", "landlock");

struct Trial {
  const char* students;
  const char* assignment;
  const char* library = "json";
};

class BothWays : public testing::TestWithParam<std::tuple<Trial, const char*>> {};

INSTANTIATE_TEST_SUITE_P(
    Classes, BothWays,
    testing::Combine(
        testing::Values(
            Trial{"streams", "runs"}, Trial{"endings", "runs"}, Trial{"finalizers", "runs"},
            Trial{"interpreter", "runs"}, Trial{"imports", "runs"}, Trial{"processes", "runs"},
            Trial{"leftovers", "runs"}, Trial{"numpy", "runs", "numpy"},
            Trial{"given_files", "given_files"}, Trial{"prompts", "prompts"}, Trial{"time", "time"},
            Trial{"room", "room", "numpy"}, Trial{"slow_start", "no_time", "numpy"},
            Trial{"units", "units", "pytest"}, Trial{"fixtures", "fixtures", "pytest"},
            Trial{"modules", "modules", "pytest"}, Trial{"tampering", "units", "pytest"}),
        both_tiers),
    [](const auto& setting) {
      return fmt::format("{}_{}", std::get<0>(setting.param).students, std::get<1>(setting.param));
    });

TEST_P(BothWays, EveryStudentIsToldTheSame) {
  const auto& [trial, tier] = GetParam();
  if (const std::string why = obstacle(tier, trial.library); !why.empty()) GTEST_SKIP() << why;
  const std::vector<BundledStudent> students = bundled_class(trial.students);
  const Course course(bundled_assignment(trial.assignment), students);
  const auto all_fresh = course.grade(tier, {"--no-warm-start"});
  const auto all_warm = course.grade(tier);
  ASSERT_EQ(all_fresh.size(), students.size());
  for (const BundledStudent& student : students) {
    SCOPED_TRACE(student.name);
    const Graded& fresh = all_fresh.at(student.name);
    const Graded& warm = all_warm.at(student.name);
    EXPECT_EQ(fresh.verdicts(), student.verdicts) << fresh.result["message"];
    EXPECT_THAT(fresh.account(), testing::HasSubstr(student.phrase));
    EXPECT_EQ(fresh.warm_cases(), 0);
    EXPECT_EQ(warm.account(), fresh.account());
    EXPECT_TRUE(warm.is_all_warm() || !student.must_be_warm) << warm.warm_cases() << " were warm";
  }
}

class Chance : public testing::TestWithParam<const char*> {};

INSTANTIATE_TEST_SUITE_P(Tiers, Chance, both_tiers);

TEST_P(Chance, EachCaseDrawsOtherNumbers) {
  if (const std::string why = obstacle(GetParam(), "numpy"); !why.empty()) GTEST_SKIP() << why;
  const std::vector<BundledStudent> students = bundled_class("unseeded");
  const auto graded = Course(bundled_assignment("runs"), students).grade(GetParam());
  for (const BundledStudent& student : students) {
    SCOPED_TRACE(student.name);
    const Graded& warm = graded.at(student.name);
    const std::vector<std::string> digests = warm.of_cases("message");
    EXPECT_EQ(warm.verdicts(), student.verdicts);
    EXPECT_EQ(std::set(digests.begin(), digests.end()).size(), digests.size());
    EXPECT_TRUE(warm.is_all_warm() || !student.must_be_warm);
  }
}

// With a second chance about 100 would fail. Either bound is six standard deviations from 200.
TEST_P(Chance, AProgramThatCrashesAtRandomGetsNoSecondChance) {
  if (const std::string why = obstacle(GetParam(), "random"); !why.empty()) GTEST_SKIP() << why;
  std::string assignment = "tests:\n";
  for (int i = 0; i < 400; ++i) assignment += fmt::format("  - {{stdin: '{}', stdout: ok}}\n", i);
  const BundledStudent student{
      .name = "flaky",
      .files = {{"main.py", "import random\n1 / random.getrandbits(1)\nprint('ok')"}}};
  const Graded warm =
      Course({{"assignment.yaml", assignment}}, {student}).grade(GetParam()).at("flaky");
  EXPECT_TRUE(warm.is_all_warm());
  EXPECT_THAT(std::ranges::count(warm.of_cases("verdict"), "RTE"),
              testing::AllOf(testing::Gt(140), testing::Lt(260)));
}

}  // namespace
}  // namespace judge::test
