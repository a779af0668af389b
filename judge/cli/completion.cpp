#include "cli/common_options.hpp"
#include "cli/parser.hpp"
#include "cli/shell_support.hpp"
#include "render/terminal.hpp"

namespace judge {

CommandSpec completion_command() {
  const auto shell = std::make_shared<std::optional<std::string>>();
  return {"completion",
          "Print the completion script for a shell",
          "source <(judge completion bash)",
          {{"SHELL", "", "The shell to write it for", shell.get(), true, {"bash", "zsh"}}},
          [shell](const CommonOptions&) {
            const auto write = *shell == "bash" ? bash_completion : zsh_completion;
            print(write(all_commands(), CommonArguments().options()));
            return ExitCode::ok;
          }};
}

// The build runs this.
CommandSpec manual_command() {
  return {.name = "manual", .example = "judge manual | man -l -", .run = [](const CommonOptions&) {
            print(manual_page(all_commands(), CommonArguments().options()));
            return ExitCode::ok;
          }};
}

}  // namespace judge
