#include "judging/assignment/runs/exit_code.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <csignal>
#include <utility>

namespace judge {

// Stricter than last_words(), which would take a program's own "Error: no such file" for one. A
// traceback that Python prints by itself starts at the top of the program.
bool died_of_exception(const Outcome& run) {
  static const RE2 with_code_1(
      R"((?m)Traceback \(most recent call last\):\n.*, in (?:<module>|_run_module_as_main)$)"
      R"(|Exception in thread "main" |^Error: (?:Could not find or load main|Main method not))"
      R"(|^Node\.js v\d|FATAL UNHANDLED EXCEPTION: )",
      RE2::Latin1);
  static const RE2 from_go(R"((?m)^goroutine \d+ \[)", RE2::Latin1);
  static const RE2 from_rust(R"((?m)^thread 'main'.* panicked at )", RE2::Latin1);
  if (run.signal || run.stop != Stop::none || run.exit_code == 0) return false;
  // A command may have joined the two streams.
  constexpr Bytes tail = kib(32);
  const std::string said =
      run.errors.empty() && run.output
          ? run.output.read(tail, std::max(run.output.size(), tail).count - tail.count)
          : run.errors;
  return (run.exit_code == 1 && RE2::PartialMatch(said, with_code_1)) ||
         (run.exit_code == 2 && RE2::PartialMatch(said, from_go)) ||
         (run.exit_code == 101 && RE2::PartialMatch(said, from_rust));
}

void see_through_shell(Outcome& run, const RunTest& test) {
  if (!test.command || run.signal || run.exit_code == test.exit_code) return;
  for (const int signal : {SIGILL, SIGTRAP, SIGABRT, SIGBUS, SIGFPE, SIGKILL, SIGSEGV, SIGSYS}) {
    if (run.exit_code != 128 + signal) continue;
    run.signal = signal;
    run.exit_code = 0;
  }
}

std::optional<Ruling> settle_exit_code(Outcome& run, const ExpectedEnding& expected) {
  if (run.signal || run.stop != Stop::none) return std::nullopt;
  if (expected.exit_code == 0 && !expected.is_any_code) return std::nullopt;
  if (died_of_exception(run) && !expected.may_be_exception) return std::nullopt;
  const int code = std::exchange(run.exit_code, 0);
  if (code == expected.exit_code || expected.is_any_code) return std::nullopt;
  return Ruling{Verdict::WA,
                fmt::format("exited with code {}; expected code {}", code, expected.exit_code)};
}

}  // namespace judge
