#include <pugixml.hpp>
#include <sstream>

#include "base/text.hpp"
#include "setting/verify/report/report.hpp"

namespace judge {
namespace {

void set_attribute(pugi::xml_node node, const char* name, std::string_view value) {
  node.append_attribute(name) = printable(value).c_str();
}

pugi::xml_node add_junit_case(pugi::xml_node suite, std::string_view name) {
  pugi::xml_node test = suite.append_child("testcase");
  test.append_attribute("classname") = suite.attribute("name").value();
  set_attribute(test, "name", name);
  return test;
}

/// `kind` is failure, error or skipped.
void add_junit_outcome(pugi::xml_node test, const char* kind, std::string_view text) {
  pugi::xml_node outcome = test.append_child(kind);
  set_attribute(outcome, "message", text.substr(0, text.find('\n')));
  outcome.text() = printable(text).c_str();
}

void add_junit_check(pugi::xml_node suite, const Verification& problem, const Check& check) {
  pugi::xml_node test = add_junit_case(suite, check.name);
  if (!problem.passes(check)) {
    add_junit_outcome(test, "failure",
                      join(check.errors.empty() ? check.warnings : check.errors, "\n"));
  }
  if (!check.warnings.empty()) {
    test.append_child("system-out").text() = printable(join(check.warnings, "\n")).c_str();
  }
}

void add_junit_submission(pugi::xml_node suite, const VerifiedSubmission& row) {
  pugi::xml_node test = add_junit_case(suite, row.name);
  if (!row.result) {
    add_junit_outcome(test, "skipped", row.why_skipped);
    return;
  }
  Seconds measured{};
  for (const CaseResult& result : row.result->cases) {
    if (!result.remembered) measured += result.wall;
  }
  set_attribute(test, "time", fmt::format("{:.3f}", measured.count()));
  if (!row.as_expected()) {
    add_junit_outcome(test, row.result->verdict == Verdict::JE ? "error" : "failure",
                      trim(join(row.breaches, "\n") + "\n" + row.result->diagnostics));
  }
  if (row.is_remembered())
    test.append_child("system-out").text() = "remembered from an earlier run";
}

void add_junit_totals(pugi::xml_node node) {
  for (const auto& [name, path] : {std::pair("tests", ".//testcase"),
                                   {"failures", ".//failure"},
                                   {"errors", ".//error"},
                                   {"skipped", ".//skipped"}}) {
    node.append_attribute(name) = node.select_nodes(path).size();
  }
}

}  // namespace

std::string verify_junit(std::span<const Verification> problems) {
  pugi::xml_document document;
  pugi::xml_node suites = document.append_child("testsuites");
  for (const Verification& problem : problems) {
    pugi::xml_node suite = suites.append_child("testsuite");
    set_attribute(suite, "name", problem.name);
    if (!problem.failure.empty()) {
      add_junit_outcome(add_junit_case(suite, problem.is_contest ? "contest" : "package"), "error",
                        problem.failure);
    }
    for (const Check& check : problem.checks) add_junit_check(suite, problem, check);
    for (const auto& row : problem.submissions) add_junit_submission(suite, row);
    add_junit_totals(suite);
  }
  add_junit_totals(suites);
  std::ostringstream text;
  document.save(text, "  ");
  return text.str();
}

}  // namespace judge
