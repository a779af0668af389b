#include "judging/assignment/runs/ending.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include <csignal>
#include <utility>

namespace judge {

// Stricter than last_words(), which would take a program's own "Error: no such file" for one.
bool died_of_exception(const Outcome& run) {
  static const RE2 with_code_1(
      R"((?m)Traceback \(most recent call last\):$|Exception in thread "main" |^Node\.js v\d)"
      R"(|FATAL UNHANDLED EXCEPTION: |^Error: (?:Could not find or load main|Main method not))",
      RE2::Latin1);
  static const RE2 from_go(R"((?m)^goroutine \d+ \[)", RE2::Latin1);
  static const RE2 from_rust(R"((?m)^thread 'main'.* panicked at )", RE2::Latin1);
  if (run.signal || run.stop != Stop::none) return false;
  return (run.exit_code == 1 && RE2::PartialMatch(run.errors, with_code_1)) ||
         (run.exit_code == 2 && RE2::PartialMatch(run.errors, from_go)) ||
         (run.exit_code == 101 && RE2::PartialMatch(run.errors, from_rust));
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
