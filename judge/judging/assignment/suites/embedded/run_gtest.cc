// Runs a GoogleTest file, with a listener that reports.
#include <gtest/gtest.h>

#include <map>
#include <sstream>

#include "suite_report.hh"

namespace {

bool take_prefix(std::string& text, const std::string& prefix) {
  if (text.compare(0, prefix.size(), prefix) != 0) return false;
  text.erase(0, prefix.size());
  return true;
}

// The source and the value of each side, from the messages of EXPECT_EQ and EXPECT_THAT.
std::vector<std::string> sides_in(const std::string& message) {
  std::istringstream lines(message);
  std::string line;
  std::getline(lines, line);
  const bool is_equality = line == "Expected equality of these values:";
  if (!is_equality && !take_prefix(line, "Value of: ")) return {};
  std::vector<std::string> sides;
  while (std::getline(lines, line)) {
    if (is_equality && !sides.empty() && take_prefix(line, "    Which is: ")) {
      sides.back() = line;
    } else if (is_equality && sides.size() < 4 && take_prefix(line, "  ")) {
      sides.insert(sides.end(), {line, line});
    } else if (!is_equality && take_prefix(line, "Expected: ")) {
      sides.insert(sides.end(), {"expected", line});
    } else if (!is_equality && take_prefix(line, "  Actual: ")) {
      sides.insert(sides.end(), {"actual", line});
    } else if (!is_equality && sides.size() == 2) {
      sides.back() += "\n" + line;
    }
  }
  return sides.size() == 4 ? sides : std::vector<std::string>();
}

std::string on_one_line(const std::string& message) {
  std::istringstream words(message.substr(0, 1000));
  std::string line;
  for (std::string word; words >> word;) line += (line.empty() ? "" : " ") + word;
  return line;
}

class Listener : public testing::EmptyTestEventListener {
 public:
  /// Numbers the parameters, since their values may be secret, and filters the tests.
  void choose_tests(const testing::UnitTest& program) {
    std::string filter;
    for (int s = 0; s < program.total_test_suite_count(); ++s) {
      const testing::TestSuite& suite = *program.GetTestSuite(s);
      std::map<std::string, int> uses;
      for (int t = 0; t < suite.total_test_count(); ++t) {
        const testing::TestInfo& test = *suite.GetTestInfo(t);
        std::string name = test.name();
        if (test.value_param() != nullptr) {
          name = name.substr(0, name.find('/'));
          name += "[" + std::to_string(++uses[name]) + "]";
        }
        names_[&test] = name;
        if (report.wants(id_of(test))) filter += full_name_of(test) + ":";
      }
    }
    if (!report.wants_all()) testing::GTEST_FLAG(filter) = filter + "none";
  }

 private:
  static std::string full_name_of(const testing::TestInfo& test) {
    return std::string(test.test_suite_name()) + "." + test.name();
  }

  std::string id_of(const testing::TestInfo& test) {
    return std::string(test.test_suite_name()) + "./" + names_[&test];
  }

  void end_fixture() {
    if (report.finding.status != "passed") report.end(group_);
  }

  void OnTestSuiteStart(const testing::TestSuite& suite) override {
    group_ = std::string(suite.name()) + ".";
    report.setup(group_);
  }

  void OnTestStart(const testing::TestInfo& test) override {
    end_fixture();
    const std::string parameter = test.value_param() ? test.value_param() : "";
    report.start(id_of(test), std::string(test.test_suite_name()) + "." + names_[&test],
                 full_name_of(test) + (parameter.empty() ? "" : " with " + parameter));
  }

  void OnTestPartResult(const testing::TestPartResult& part) override {
    if (part.skipped() && report.finding.status == "passed") report.finding.status = "skipped";
    if (!part.failed()) return;
    std::string text = part.summary();
    take_prefix(text, "\n");
    const bool has_file = part.file_name() != nullptr;
    const bool is_exception = !has_file && text.find("C++ exception") != std::string::npos;
    if (report.add_failure(is_exception, has_file ? part.file_name() : "", part.line_number(),
                           on_one_line(text), text)) {
      report.finding.sides = sides_in(text);
    }
  }

  void OnTestEnd(const testing::TestInfo& test) override {
    if (report.finding.status == "passed" && !test.result()->Passed()) {
      report.finding.status = test.result()->Skipped() ? "skipped" : "failed";
    }
    report.end(id_of(test));
  }

  void OnEnvironmentsSetUpEnd(const testing::UnitTest&) override { end_fixture(); }
  void OnTestSuiteEnd(const testing::TestSuite&) override { end_fixture(); }
  void OnTestProgramEnd(const testing::UnitTest&) override { report.finish(); }

  std::map<const testing::TestInfo*, std::string> names_;
  std::string group_;
};

}  // namespace

// The linker sends RUN_ALL_TESTS() here, from the suite's own main function or the framework's.
extern "C" int __real__ZN7testing8UnitTest3RunEv(testing::UnitTest* program);

extern "C" int __wrap__ZN7testing8UnitTest3RunEv(testing::UnitTest* program) {
  static Listener* listener = nullptr;
  if (report.has_plan() && listener == nullptr) {
    listener = new Listener;
    listener->choose_tests(*program);
    delete program->listeners().Release(program->listeners().default_result_printer());
    program->listeners().Append(listener);
  }
  return __real__ZN7testing8UnitTest3RunEv(program);
}
