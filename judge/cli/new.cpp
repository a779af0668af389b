#include "cli/command.hpp"
#include "render/terminal.hpp"
#include "setting/new_assignment.hpp"
#include "setting/new_problem.hpp"
#include "setting/new_problem_report.hpp"

namespace judge {
namespace {

struct NewArguments {
  std::optional<std::string> name;
  std::optional<std::string> language;
};

ExitCode new_main(const NewArguments& arguments, const CommonOptions& common) {
  const std::string& name = *arguments.name;
  const std::vector<std::string> files = arguments.language
                                             ? write_new_assignment(name, *arguments.language)
                                             : write_new_problem(name);
  if (common.json) {
    print(format_new_problem_json(name, files));
  } else {
    print(arguments.language ? format_new_assignment(name, files)
                             : format_new_problem(name, files));
  }
  return ExitCode::ok;
}

}  // namespace

CommandSpec new_command() {
  const auto arguments = std::make_shared<NewArguments>();
  return {"new",
          "Start an assignment or a problem package",
          "judge new lab-3 --assignment python\n  judge new twosum",
          {{"NAME", "", "The folder to make; a package's is named with a-z and 0-9",
            &arguments->name, true},
           {"--assignment", "LANGUAGE", "Start an assignment in this language",
            &arguments->language, false, new_assignment_languages()}},
          [arguments](const CommonOptions& common) { return new_main(*arguments, common); }};
}

}  // namespace judge
