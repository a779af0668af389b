#include <cstdio>
#include <exception>
#include <filesystem>

#include "base/interruption.hpp"
#include "base/text.hpp"
#include "cli/parser.hpp"

int main(int argc, char** argv) {
  judge::handle_interruptions({argv, argv + argc});
  const auto fail = [](std::string_view message) {
    std::fprintf(stderr, "judge: %s\n", judge::printable(message).c_str());
    return static_cast<int>(judge::ExitCode::error);
  };
  try {
    return static_cast<int>(judge::run_command_line(argc, argv));
  } catch (const std::filesystem::filesystem_error& error) {
    return fail("cannot use \"" + error.path1().native() + "\": " + error.code().message());
  } catch (const std::exception& error) {
    return fail(error.what());
  }
}
