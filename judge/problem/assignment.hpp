// What an assignment adds to a problem: how students' files are taken and built, and what kind of
// test each case is. docs/assignments.md has the keys that these fields come from.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/fd.hpp"

namespace judge {

/// What a stream must be like. All that is stated must hold.
struct TextRule {
  /// The whole text, compared as the case's flags say.
  std::optional<fs::path> whole;
  std::vector<std::string> contains;
  std::vector<std::string> lacks;
  /// In RE2's syntax. Each must match somewhere.
  std::vector<std::string> matches;
  std::optional<std::string> ends_with;
};

struct WrittenFile {
  /// Relative to the working folder.
  std::string name;
  /// If absent, the file must be as the model's.
  std::optional<TextRule> content;
};

/// Starts the program, on the case's input and with its arguments and files. What is absent here
/// must be as the model's, except `errors`, which then does not count.
struct RunTest {
  /// For a shell, in place of the program and its arguments.
  std::optional<std::string> command;
  std::optional<TextRule> output;
  std::optional<TextRule> errors;
  std::optional<int> exit_code;
  std::vector<WrittenFile> writes;
  bool ignores_prompts = false;
  /// Unless `exit_code` is stated, any that the program chooses will do.
  bool ignores_exit_code = false;
};

/// Evaluates an expression among the submission's definitions, on the case's input and files.
struct CallTest {
  std::string setup;
  std::string expression;
  /// YAML text. With neither of these two, the call must end as the model's does.
  std::optional<std::string> returns;
  std::optional<std::string> raises;
  /// If absent, what the call prints counts only if the model prints.
  std::optional<TextRule> output;
  bool ignores_prompts = false;
};

/// One test of a suite. A loader cannot list them, so it gives one case for the whole suite.
struct SuiteTest {
  fs::path file;
  /// Relative to the assignment's folder.
  std::string file_name;
  /// The name of the whole suite, with which its cases' names begin.
  std::string suite_name;
  /// The framework's own name for the test; empty for the whole suite.
  std::string id;
  /// Its tests share the points, as opposed to having that many each.
  bool shares_points = false;
};

struct CheckTest {
  enum class Kind { memory, warnings, forbid, require };

  Kind kind = Kind::memory;
  std::vector<std::string> names;
};

/// A case of any other problem has the first.
using TestKind = std::variant<std::monostate, RunTest, CallTest, SuiteTest, CheckTest>;

/// Points that the teacher gives by hand.
struct ManualItem {
  std::string heading;
  double points = 1;
  std::string hint;
};

struct DueDate {
  /// A time on the teacher's clock, in no zone, as seconds since 1970.
  std::int64_t last_second = 0;
  /// Shares of the mark earned.
  double cost_per_day = 0;
  double most_cost = 1;
};

struct Assignment {
  /// Names and patterns of the files to take from a submission; empty to choose the program.
  std::vector<std::string> submit;
  /// A code from the language table. It is known if there are calls or suites.
  std::optional<std::string> language;
  std::vector<std::string> flags;
  /// Names, as the linker takes them.
  std::vector<std::string> libraries;
  std::vector<fs::path> jars;
  /// Both are for a shell.
  std::optional<std::string> build_command;
  std::optional<std::string> run_command;
  /// The solution is also the one entry of Problem::submissions, and `provided` that of
  /// Problem::includes.
  std::optional<fs::path> solution;
  std::optional<fs::path> starter;
  std::optional<fs::path> provided;
  std::vector<ManualItem> manual;
  std::optional<DueDate> due_date;
  /// How often a student may hand in to a server.
  std::optional<int> attempts;
};

}  // namespace judge
