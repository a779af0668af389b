#include "judging/assignment/calls/python_program.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "judging/assignment/calls/expected_call.hpp"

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
  Words modules = context.program.code_files;
  std::erase_if(modules, [ours = python_driver().files](const std::string& name) {
    return ours.contains(name) || name == "__start__.py" || !name.ends_with(".py");
  });
  // The first with a name gives it, and no student's function is to replace the teacher's.
  const auto& provided = context.problem().assignment->provided;
  std::ranges::stable_partition(
      modules, [&](const std::string& name) { return provided && fs::exists(*provided / name); });
  const std::optional<std::string> standard = standard_names_in(context.test);
  const char* role = is_model ? "model" : standard ? "follower" : "student";
  modules.insert(modules.begin(),
                 {role, standard.value_or(""), call.setup, call.expression, join(skipped, "\n")});
  return {{".judge_call", join(modules, {"\0", 1})}};
}

}  // namespace judge::calls
