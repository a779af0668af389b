#include "judging/crash.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <thread>

#include "base/text.hpp"

namespace judge {
namespace {

using Lines = std::span<const std::string_view>;

std::optional<std::string_view> text_after(std::string_view line, std::string_view marker) {
  const std::size_t at = line.find(marker);
  if (at == std::string_view::npos) return std::nullopt;
  return trim(line.substr(at + marker.size()));
}

std::string uncaught(std::string_view what) {
  return fmt::format("uncaught exception {}", trim(what));
}

// What the first of `lines` begins to report, if it is one of the runtimes' last messages.
std::optional<std::string> report_at(Lines lines) {
  const std::string_view line = lines[0];
  const std::string_view next = lines.size() > 1 ? lines[1] : "";
  if (const auto type = text_after(line, "terminate called after throwing an instance of ")) {
    const auto what = text_after(next, "what():");
    return uncaught(replace_all(*type, "'", "") + (what ? fmt::format(": {}", *what) : ""));
  }
  if (const auto condition = text_after(line, ": Assertion ");
      condition && line.ends_with("failed.")) {
    return fmt::format("assertion {}", condition->substr(0, condition->size() - 1));
  }
  if (line.starts_with("Traceback (most recent call last)")) {
    const auto rest = lines.subspan(1);
    const auto end =
        std::ranges::find_if(rest, [](std::string_view frame) { return !frame.starts_with(' '); });
    if (end != rest.end()) return uncaught(*end);
  }
  if (line.starts_with("Exception in thread \""))
    return uncaught(text_after(line, "\" ").value_or(line));
  if (const auto what = text_after(line, "FATAL UNHANDLED EXCEPTION: ")) return uncaught(*what);
  if (const auto place = text_after(line, " panicked at "); place && line.starts_with("thread '")) {
    return fmt::format("panic at {} {}", *place, place->ends_with(':') ? next : "");
  }
  if (line.starts_with("panic: ") || line.starts_with("fatal error: ")) return std::string(line);
  // Node.js, and Python for a source that does not parse, print no heading.
  const std::string_view kind = line.substr(0, line.find_first_of(": "));
  if (kind.ends_with("Error") && kind.size() < line.size()) return uncaught(line);
  return std::nullopt;
}

}  // namespace

bool is_a_refusal(std::string_view words) {
  return lowercase(words).find("not permitted") != std::string::npos ||
         words.find("EPERM") != std::string::npos;
}

std::optional<std::string> last_words(std::string_view errors) {
  const std::vector<std::string_view> lines = split(errors, '\n');
  for (std::size_t start = lines.size(); start-- > 0;) {
    if (const auto report = report_at(Lines(lines).subspan(start)))
      return shorten(trim(*report), 300);
  }
  return std::nullopt;
}

std::string explain_crash(const Outcome& run) {
  const auto words = run.stop == Stop::none ? last_words(run.errors) : std::nullopt;
  std::string explanation = words ? *words : describe_ending(run);
  // Some runtimes probe the network as they start, so an unrelated exception stands alone.
  if (!run.forbidden_action.empty() &&
      (!words || is_a_refusal(*words) || words->starts_with("assertion"))) {
    explanation += fmt::format(", after it tried to {}, which is forbidden", run.forbidden_action);
  }
  // While an exception from std::thread unwinds the stack, those already started end the program.
  if (run.errors.find("terminate called without an active exception") != std::string::npos)
    explanation += "; perhaps a thread was not joined, or it " + describe_task_limit();
  return explanation;
}

int most_tasks() {
  // OpenMP, process pools and the JVM start a thread or more for each core.
  static const int cores = static_cast<int>(std::thread::hardware_concurrency());
  return std::max(RunLimits().tasks, 4 * cores);
}

bool was_refused_a_task(std::string_view words) {
  const auto says = [&](std::string_view sign) { return words.find(sign) != words.npos; };
  return says("can't start new thread") || says("unable to create native thread") ||
         (says("Resource temporarily unavailable") &&
          (says("system_error") || says("exception") || says("fork") || says("thread")));
}

std::string describe_task_limit() {
  return fmt::format(
      "started too many processes or threads; the limit is {} at once, so let some end before more "
      "begin",
      most_tasks());
}

// A file that is not there passes no filter, so only the program's complaint tells of it.
std::string refusal_in(const Outcome& run) {
  if (!run.refused_action.empty() || run.exited_with(0)) return run.refused_action;
  const std::string_view errors = trim(run.errors);
  const std::string complaint =
      last_words(errors).value_or(std::string(errors.substr(errors.rfind('\n') + 1)));
  for (const char* file : {"/proc/cpuinfo", "/proc/meminfo", "/proc/stat", "/proc/loadavg",
                           "/proc/uptime", "/proc/version", "/etc/localtime", "/etc/timezone",
                           "/etc/os-release", "/sys/devices/system/cpu"}) {
    if (complaint.find(file) != std::string::npos) return fmt::format("read {}", file);
  }
  return "";
}

std::string describe_refusal(std::string_view program, const Outcome& run) {
  return fmt::format(
      "{} failed after it tried to {}, which the sandbox refused and a shell would allow; judge it "
      "by hand, or with --sandbox none if you trust it",
      program, refusal_in(run));
}

}  // namespace judge
