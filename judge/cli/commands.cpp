#include "cli/parser.hpp"

namespace judge {

// Each is defined in the file of its name.
CommandSpec run_command();
CommandSpec bundle_command();
CommandSpec generate_command();
CommandSpec export_command();
CommandSpec verify_command();
CommandSpec grade_command();
CommandSpec stress_command();
CommandSpec harden_command();
CommandSpec new_command();
CommandSpec statement_command();
CommandSpec doctor_command();
CommandSpec listen_command();
CommandSpec serve_command();
CommandSpec completion_command();
CommandSpec manual_command();
CommandSpec autograde_command();

std::vector<CommandSpec> all_commands() {
  return {
      run_command(),       grade_command(),      serve_command(),  generate_command(),
      verify_command(),    stress_command(),     harden_command(), new_command(),
      statement_command(), export_command(),     bundle_command(), listen_command(),
      doctor_command(),    completion_command(), manual_command(), autograde_command(),
  };
}

}  // namespace judge
