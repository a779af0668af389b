#include "cli/command.hpp"
#include "render/terminal.hpp"
#include "setting/new_problem.hpp"
#include "setting/new_problem_report.hpp"

namespace judge {

CommandSpec new_command() {
  const auto name = std::make_shared<std::optional<std::string>>();
  return {"new",
          "Start a problem package",
          "judge new twosum",
          {{"NAME", "", "The folder to make, named with a-z and 0-9", name.get(), true}},
          [name](const CommonOptions& common) {
            const std::vector<std::string> files = write_new_problem(**name);
            print(common.json ? format_new_problem_json(**name, files)
                              : format_new_problem(**name, files));
            return ExitCode::ok;
          }};
}

}  // namespace judge
