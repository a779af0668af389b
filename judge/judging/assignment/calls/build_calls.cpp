#include <algorithm>

#include "judging/assignment/calls/call_builder.hpp"
#include "judging/assignment/calls/calls.hpp"
#include "judging/assignment/calls/notation.hpp"
#include "judging/assignment/calls/python_program.hpp"

namespace judge {
namespace {

// A handout has no solution, so each of these is asked.
WordSet java_classes_owed(const Assignment& assignment) {
  std::vector<fs::path> names(assignment.submit.begin(), assignment.submit.end());
  for (const auto& folder : {assignment.solution, assignment.starter}) {
    if (folder && fs::is_directory(*folder))
      names.insert(names.end(), fs::recursive_directory_iterator(*folder), {});
  }
  WordSet classes;
  for (const fs::path& name : names) {
    if (name.extension() == ".java") classes.insert(name.stem());
  }
  return classes;
}

std::vector<Build> build_compiled_calls(CaseJudge& case_judge, const BuildRequest& submission,
                                        const Unit& unit, std::span<const TestCase* const> tests) {
  std::map<std::string, calls::CallText> texts;
  calls::Calls distinct;
  const Syntax syntax = syntax_of(unit.language);
  for (const TestCase* test : tests) {
    const CallTest& call = *test->as<CallTest>();
    const auto [text, is_new] = texts.try_emplace(calls::name_of(call), call, syntax);
    if (is_new) distinct.push_back(&text->second);
  }
  const auto program =
      syntax == Syntax::java
          ? calls::java_program(unit, distinct, java_classes_owed(*case_judge.problem().assignment))
          : calls::c_program(unit);
  const auto by_name = calls::compile_calls(case_judge.toolchain(), submission, *program, distinct);
  std::vector<Build> builds;
  for (const TestCase* test : tests)
    builds.push_back(by_name.at(calls::name_of(*test->as<CallTest>())));
  return builds;
}

}  // namespace

std::vector<Build> build_calls(CaseJudge& case_judge, const BuildRequest& submission,
                               std::span<const TestCase* const> calls) {
  Toolchain& toolchain = case_judge.toolchain();
  BuildRequest request = submission;
  request.is_library = true;
  Unit unit;
  try {
    unit = make_unit(request, toolchain.languages());
  } catch (const Unbuildable& reason) {
    return std::vector<Build>(calls.size(), {.diagnostics = reason.what()});
  }
  if (calls::call_language(unit.language->code) != calls::CallLanguage::python)
    return build_compiled_calls(case_judge, submission, unit, calls);
  request = submission;
  request.driver = calls::python_driver();
  return std::vector<Build>(calls.size(), toolchain.build(request));
}

}  // namespace judge
