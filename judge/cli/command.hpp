// A command as data. Each has one small file; commands.cpp lists them, and parser.cpp alone knows
// the parsing library. Help, shell completion and the manual page come from the same description.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "judging/engine.hpp"

namespace judge {

enum class ExitCode { ok = 0, fell_short = 1, error = 2 };

struct Option {
  /// "-j,--jobs" for an option; "PROBLEM" for a positional argument.
  std::string names;
  /// What the value is called in help, such as "FILE". Empty for flags and positional arguments.
  std::string value_name;
  std::string help;
  std::variant<bool*, std::optional<std::string>*, std::optional<long long>*,
               std::optional<double>*, std::vector<std::string>*>
      target;
  bool required = false;
  std::vector<std::string> choices;
};

/// The options that every command takes, parsed.
struct CommonOptions {
  Settings settings;
  bool json = false;
};

struct CommandSpec {
  std::string name;
  /// Empty for a command that the judge starts itself, which help does not list.
  std::string summary;
  std::string example;
  /// Their targets live in state that `run` shares.
  std::vector<Option> options;
  /// An exception becomes a message and exit code 2.
  std::function<ExitCode(const CommonOptions&)> run;
};

}  // namespace judge
