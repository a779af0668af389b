// Runs a Catch2 file, with a listener that reports. A test is a TEST_CASE with all its sections.
#define CATCH_CONFIG_EXTERNAL_INTERFACES
#include <algorithm>
#include <catch2/catch.hpp>

#include "suite_report.hh"

namespace {

std::string name_of(const Catch::TestCaseInfo& test) {
  std::string name = test.name;
  std::replace_if(name.begin(), name.end(), [](unsigned char c) { return c < ' '; }, ' ');
  return name;
}

std::string id_of(const Catch::TestCaseInfo& test) {
  return test.className + ":" + name_of(test) + ".";
}

// Nothing unless the text has one "==".
std::vector<std::string> sides_of(const std::string& text) {
  const std::size_t at = text.find("==");
  if (at == std::string::npos || at != text.rfind("==")) return {};
  return {Catch::trim(text.substr(0, at)), Catch::trim(text.substr(at + 2))};
}

class Listener : public Catch::TestEventListenerBase {
 public:
  using TestEventListenerBase::TestEventListenerBase;

  void testCaseStarting(const Catch::TestCaseInfo& test) override {
    TestEventListenerBase::testCaseStarting(test);
    report.start(id_of(test), name_of(test), test.name);
  }

  bool assertionEnded(const Catch::AssertionStats& stats) override {
    const Catch::AssertionResult& result = stats.assertionResult;
    if (result.isOk()) return true;
    // Catch2 ends the test and the run before it lets a signal through.
    if (result.getResultType() == Catch::ResultWas::FatalErrorCondition) has_crashed_ = true;
    const bool is_exception = result.getResultType() == Catch::ResultWas::ThrewException;
    std::string message = result.getExpressionInMacro();
    if (is_exception) {
      message = "uncaught exception " + result.getMessage();
    } else if (result.getResultType() == Catch::ResultWas::DidntThrowException) {
      message += ": nothing was thrown";
    } else if (result.hasExpandedExpression()) {
      message += " with " + result.getExpandedExpression();
    } else if (!result.hasExpression()) {
      message = result.getMessage();
    }
    std::string text = message;
    for (std::size_t depth = 1; depth < m_sectionStack.size(); ++depth) {
      text += "\nin the section " + m_sectionStack[depth].name;
    }
    for (const Catch::MessageInfo& note : stats.infoMessages) {
      if (note.message != result.getMessage()) text += "\n" + note.message;
    }
    std::replace(message.begin(), message.end(), '\n', ' ');
    const Catch::SourceLineInfo place = result.getSourceInfo();
    const auto sources = sides_of(result.getExpression());
    const auto values = sides_of(result.getExpandedExpression());
    if (report.add_failure(is_exception, place.file, place.line, message, text) && !is_exception &&
        !sources.empty() && !values.empty() && result.getExpression()[0] != '!') {
      report.finding.sides = {sources[0], values[0], sources[1], values[1]};
    }
    return true;
  }

  void testCaseEnded(const Catch::TestCaseStats& stats) override {
    if (has_crashed_) return;
    if (stats.testInfo.okToFail()) {
      report.finding.status = "skipped";
    } else if (report.finding.status == "passed" && stats.totals.testCases.passed == 0) {
      report.finding.status = "failed";
    }
    report.end(id_of(stats.testInfo));
    TestEventListenerBase::testCaseEnded(stats);
  }

  void testRunEnded(const Catch::TestRunStats&) override {
    if (!has_crashed_) report.finish();
  }

 private:
  bool has_crashed_ = false;
};

}  // namespace

CATCH_REGISTER_LISTENER(Listener)

// The linker sends the start of the program to the driver, which then calls the main function of
// the suite or, if it has none, the framework's.
extern "C" int __real_main(int count, char** arguments, char** environment);

extern "C" int __wrap_main(int, char** arguments, char** environment) {
  // A filter on the command line cannot spell every name, and a suite's own main may ignore it.
  auto& tests = const_cast<std::vector<Catch::TestCase>&>(
      Catch::getRegistryHub().getTestCaseRegistry().getAllTests());
  const auto is_unwanted = [](const Catch::TestCase& test) { return !report.wants(id_of(test)); };
  tests.erase(std::remove_if(tests.begin(), tests.end(), is_unwanted), tests.end());
  char option[] = "--out";
  char nowhere[] = "/dev/null";
  char* quiet[] = {arguments[0], option, nowhere, nullptr};
  return __real_main(3, quiet, environment);
}
