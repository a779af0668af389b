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

// A submission's calls, in whichever language it is.
class CallsToBuild {
 public:
  /// Throws Unbuildable.
  CallsToBuild(CaseJudge& case_judge, const BuildRequest& submission,
               std::span<const TestCase* const> tests)
      : toolchain_(case_judge.toolchain()), submission_(submission), tests_(tests) {
    BuildRequest library = submission;
    library.is_library = true;
    unit_ = make_unit(library, toolchain_.languages());
    if (calls::call_language(unit_.language->code) == calls::CallLanguage::python) return;
    const Syntax syntax = syntax_of(unit_.language);
    for (const TestCase* test : tests) {
      const CallTest& call = *test->as<CallTest>();
      const auto [text, is_new] = texts_.try_emplace(calls::name_of(call), call, syntax);
      if (is_new) distinct_.push_back(&text->second);
    }
    const Assignment& assignment = *case_judge.problem().assignment;
    program_ = syntax == Syntax::java
                   ? calls::java_program(unit_, distinct_, java_classes_owed(assignment))
                   : calls::c_program(unit_);
  }

  BuildRequest first_request() const {
    BuildRequest request = submission_;
    request.driver =
        program_ ? calls::first_driver_for(*program_, distinct_) : calls::python_driver();
    return request;
  }

  std::vector<Build> build() {
    if (!program_) return std::vector<Build>(tests_.size(), toolchain_.build(first_request()));
    const auto by_name = calls::compile_calls(toolchain_, submission_, *program_, distinct_);
    std::vector<Build> builds;
    for (const TestCase* test : tests_)
      builds.push_back(by_name.at(calls::name_of(*test->as<CallTest>())));
    return builds;
  }

 private:
  Toolchain& toolchain_;
  const BuildRequest& submission_;
  std::span<const TestCase* const> tests_;
  Unit unit_;
  std::map<std::string, calls::CallText> texts_;
  calls::Calls distinct_;
  /// Null for Python, where one driver serves any call.
  std::unique_ptr<calls::CallProgram> program_;
};

}  // namespace

BuildRequest first_request_for_calls(CaseJudge& case_judge, const BuildRequest& submission,
                                     std::span<const TestCase* const> calls) {
  return CallsToBuild(case_judge, submission, calls).first_request();
}

std::vector<Build> build_calls(CaseJudge& case_judge, const BuildRequest& submission,
                               std::span<const TestCase* const> calls) {
  try {
    return CallsToBuild(case_judge, submission, calls).build();
  } catch (const Unbuildable& reason) {
    return std::vector<Build>(calls.size(), {.diagnostics = reason.what()});
  }
}

}  // namespace judge
