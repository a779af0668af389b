#include "judging/assignment/suites/suite_record.hpp"

#include <set>

#include "base/text.hpp"
#include "base/text_file.hpp"
#include "judging/assignment/suites/suite_build.hpp"
#include "judging/assignment/suites/suite_run.hpp"
#include "judging/assignment/suites/suites.hpp"

namespace judge {
namespace {

// A line for each test: its name, a tab, and its id.
constexpr const char* list_of_tests = "tests.txt";

[[noreturn]] void refuse_model(const std::string& what, const CaseResult& result) {
  const Evidence& evidence = result.evidence.value_or(Evidence());
  const std::string details(trim(evidence.report + evidence.errors));
  throw Error("{}: {}{}", what, result.message, details.empty() ? "" : "\n" + details);
}

// The run was stopped for its whole time, while no test had passed its own limit.
bool needs_longer(const SuiteRun& run, Seconds limit) {
  const Outcome& outcome = run.outcome();
  const std::vector<ReportedTest>& tests = run.report().tests;
  if (tests.empty() || (outcome.stop != Stop::cpu && outcome.stop != Stop::idle)) return false;
  const ReportedTest& last = tests.back();
  if (last.status != TestStatus::unfinished) return true;
  if (outcome.stop == Stop::cpu) return outcome.cpu - last.cpu_before <= limit;
  Seconds left = outcome.wall - outcome.starved;
  for (const ReportedTest& test : tests) left -= test.wall;
  return left <= 2 * limit + Seconds(1);
}

std::vector<ListedTest> tests_passed_in(const SuiteRun& run) {
  std::vector<ListedTest> listed;
  std::set<std::string> ids;
  std::map<std::string, int> uses;
  for (const ReportedTest& test : run.report().tests) {
    if (test.status == TestStatus::skipped) continue;
    if (const CaseResult result = run.result_of(test); !result.passed()) {
      refuse_model(test.is_group ? "fails the suite" : fmt::format("fails {}", test.name), result);
    }
    if (!ids.insert(test.id).second) continue;
    const std::string plain = shorten(join(split_words(printable(test.name)), " "), 150);
    std::string name = plain;
    while (uses[name]++ > 0) name = fmt::format("{}[{}]", plain, uses[plain]++);
    listed.push_back({name, test.id});
  }
  if (!run.report().is_done) refuse_model("does not finish the suite", run.result_of_rest());
  if (listed.empty()) {
    throw Error("has no test to pass: the suite has none, or all of them are skipped or disabled");
  }
  return listed;
}

}  // namespace

void record_suite(const TestContext& model, const fs::path& folder) {
  constexpr Seconds longest_run{600};
  const Seconds limit = model.rules().time;
  // The tests are not known yet, so a run that is cut short starts again with more time.
  for (Seconds extra = framework_in(model.program).start_up + limit;; extra *= 4) {
    const SuiteRun run(model, {.extra_time = extra});
    if (extra < longest_run && needs_longer(run, limit)) continue;
    std::string text;
    for (const auto& [name, id] : tests_passed_in(run)) {
      if (id.find_first_of("\r\n") != std::string::npos)
        throw Error("has a test, {}, whose full name spans lines; give it a shorter name", name);
      text += name + "\t" + id + "\n";
    }
    return write_file(folder / list_of_tests, text);
  }
}

std::vector<ListedTest> tests_listed_for(const TestCase& suite) {
  const fs::path file = suite.model_record.value() / list_of_tests;
  const std::string text = read_text(file);
  std::vector<ListedTest> tests;
  for (const std::string_view line : split(text, '\n')) {
    if (line.empty()) continue;
    const std::size_t tab = line.find('\t');
    if (tab == std::string_view::npos || tab + 1 == line.size()) {
      tests.clear();
      break;
    }
    tests.push_back({std::string(line.substr(0, tab)), std::string(line.substr(tab + 1))});
  }
  if (tests.empty()) throw Error("{}: is damaged; get a new copy of the handout", file.native());
  return tests;
}

std::vector<TestCase> cases_of_suite(const TestCase& suite) {
  const std::vector<ListedTest> tests = tests_listed_for(suite);
  std::vector<TestCase> cases;
  for (const auto& [name, id] : tests) {
    TestCase& test = cases.emplace_back(suite);
    auto& kind = std::get<SuiteTest>(test.kind);
    kind.id = id;
    test.name = kind.suite_name + "/" + name;
    if (kind.shares_points) test.points /= static_cast<double>(tests.size());
  }
  return cases;
}

}  // namespace judge
