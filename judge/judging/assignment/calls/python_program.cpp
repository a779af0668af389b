#include "judging/assignment/calls/python_program.hpp"

#include <algorithm>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "judging/assignment/calls/expected_call.hpp"
#include "judging/assignment/runs/started_run.hpp"
#include "judging/pass_runner.hpp"

namespace judge::calls {
namespace {

constexpr std::string_view python_call =
#include "judging/assignment/calls/embedded/judge_call.py.inc"
    ;
constexpr std::string_view python_import =
#include "judging/assignment/calls/embedded/judge_import.py.inc"
    ;
constexpr std::string_view python_value =
#include "judging/assignment/calls/embedded/judge_value.py.inc"
    ;

Words modules_of(const TestContext& context) {
  Words modules = context.program.code_files;
  static const auto ours = python_driver().files;
  std::erase_if(modules, [&](const std::string& name) {
    return ours.contains(name) || name == "__start__.py" || !name.ends_with(".py");
  });
  // The first with a name gives it, and no student's function is to replace the teacher's.
  const auto& provided = context.problem().assignment->provided;
  std::ranges::stable_partition(
      modules, [&](const std::string& name) { return provided && fs::exists(*provided / name); });
  return modules;
}

std::map<std::string, std::string> request_file(const TestContext& context, Words fields,
                                                std::string_view compiled) {
  std::ranges::move(modules_of(context), std::back_inserter(fields));
  const std::string text = join(fields, {"\0", 1});
  return {{".judge_call", fmt::format("{}\n{}{}", text.size(), text, compiled)}};
}

// The run has nothing of any test, and runs nothing of the submission. A warning that it prints,
// each call has to print too.
std::string compile_modules(const TestContext& context) {
  const Fd no_input = Fd::sealed();
  const TestCase blank{.input = no_input.path(), .kind = CallTest()};
  const CaseOptions options = unobserved(context.options);
  const RunRules rules = context.rules();
  const FeedbackFiles no_feedback;
  const Outcome run =
      PassRunner{context.case_judge,
                 context.program,
                 blank,
                 rules,
                 options,
                 no_feedback,
                 {.given_files = request_file(context, {"compiler", "", "", "", ""}, "")}}
          .run()
          .run;
  const bool is_usable = run.exited_with(0) && run.errors.empty() && run.output_size <= mib(1);
  return is_usable ? run.output.read(run.output_size) : "";
}

// In a warm server, compiling the submission would be most of each call's time.
std::string compiled_modules(const TestContext& context) {
  if (!context.options.starts_warm || !context.program.warm) return "";
  Cache& cache = context.case_judge.cache();
  const std::string key =
      Key("compiled modules 1").add("program", context.program.result_key()).digest();
  if (auto known = cache.recall(key)) return std::move(*known);
  std::string compiled = compile_modules(context);
  cache.remember(key, compiled);
  return compiled;
}

}  // namespace

Driver python_driver() {
  return {.files = {{"judge_call.py", std::string(python_call)},
                    {"judge_import.py", std::string(python_import)},
                    {"judge_value.py", std::string(python_value)}},
          .entry = "judge_call.py"};
}

std::map<std::string, std::string> python_request(const TestContext& context, bool is_model,
                                                  const Words& skipped) {
  const CallTest& call = *context.test.as<CallTest>();
  const std::optional<std::string> standard = standard_names_in(context.test);
  const char* role = is_model ? "model" : standard ? "follower" : "student";
  return request_file(
      context, {role, standard.value_or(""), call.setup, call.expression, join(skipped, "\n")},
      compiled_modules(context));
}

}  // namespace judge::calls
