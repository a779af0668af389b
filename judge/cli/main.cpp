#include <cstdio>
#include <exception>

#include "base/interruption.hpp"
#include "base/text.hpp"
#include "cli/parser.hpp"

int main(int argc, char** argv) {
  judge::handle_interruptions({argv, argv + argc});
  try {
    return static_cast<int>(judge::run_command_line(argc, argv));
  } catch (const std::exception& error) {
    std::fprintf(stderr, "judge: %s\n", judge::printable(error.what()).c_str());
    return static_cast<int>(judge::ExitCode::error);
  }
}
