#include "cli/parser.hpp"

#include <CLI/CLI.hpp>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/version.hpp"
#include "cli/common_options.hpp"

namespace judge {
namespace {

void declare(CLI::App& app, const Option& option, const std::string& group) {
  CLI::Option* added = std::visit(
      [&]<typename Value>(Value* target) {
        if constexpr (std::is_same_v<Value, bool>) {
          return app.add_flag(option.names, *target, option.help);
        } else {
          return app.add_option(option.names, *target, option.help)->type_name(option.value_name);
        }
      },
      option.target);
  added->required(option.required)->group(group);
  // A repeatable option takes one value each time, and so never swallows a positional argument.
  if (option.names.starts_with('-')) added->allow_extra_args(false);
  // As when a script's variable is not set.
  if (option.required && option.names.starts_with('-')) {
    added->check(
        [](const std::string& value) { return value.empty() ? "the value is empty" : ""; });
  }
  if (!option.choices.empty()) added->check(CLI::IsMember(option.choices));
}

void reject_unknown_command(std::string_view word, const std::vector<CommandSpec>& commands) {
  std::vector<std::string_view> names;
  for (const CommandSpec& command : commands) {
    if (command.name == word) return;
    if (!command.summary.empty()) names.emplace_back(command.name);
  }
  const std::string hint = did_you_mean(word, names);
  throw Error("there is no command \"{}\"{}", word, hint.empty() ? "; see judge --help" : hint);
}

}  // namespace

ExitCode run_command_line(int argc, char** argv) {
  const std::vector<CommandSpec> commands = all_commands();
  if (argc > 1 && argv[1][0] != '-') reject_unknown_command(argv[1], commands);

  CLI::App app("Compile, run and grade programs against test data, safely.", "judge");
  app.set_version_flag("--version", "judge " + std::string(judge_version()));
  app.require_subcommand(1);
  CommonArguments common;
  for (const CommandSpec& command : commands) {
    CLI::App& parser = *app.add_subcommand(command.name, command.summary);
    parser.group(command.summary.empty() ? "" : "Commands")
        ->footer("Example:\n  " + command.example);
    for (const Option& option : command.options) declare(parser, option, "Options");
    for (const Option& option : common.options()) declare(parser, option, "Common options");
  }
  if (argc == 1) {
    std::fputs(app.help().c_str(), stderr);
    return ExitCode::error;
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return ExitCode::ok;
  } catch (const CLI::ParseError& error) {
    const auto chosen = app.get_subcommands();
    throw Error("{}; see judge {}--help", error.what(),
                chosen.empty() ? "" : chosen.front()->get_name() + " ");
  }
  const std::string name = app.get_subcommands().front()->get_name();
  return std::ranges::find(commands, name, &CommandSpec::name)->run(common.checked());
}

}  // namespace judge
