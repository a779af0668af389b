#include "judging/pass_runner.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "base/text_file.hpp"
#include "judging/crash.hpp"
#include "judging/warm_policy.hpp"
#include "toolchain/warm_start.hpp"

namespace judge {
namespace {

constexpr Bytes least_room = mib(64);

// One side of a pass, for the transcript of a problem that is not interactive.
std::string as_said_by(char speaker, const Fd& file) {
  std::string text = file ? file.read(kib(128)) : "";
  if (text.empty()) return text;
  if (text.ends_with('\n')) text.pop_back();
  return speaker + replace_all(text, "\n", std::string{'\n', speaker}) + '\n';
}

RunLimits submission_limits(const RunRules& rules, const RunTiming& timing) {
  const Bytes room = std::max(least_room, rules.output);
  return {.cpu = timing.cpu,
          .memory = rules.memory,
          .output = rules.output,
          .errors = rules.errors_count_as_output ? rules.output : room,
          .scratch = room,
          .tasks = most_tasks(),
          .wall = timing.wall};
}

bool starts_a_driver(const TestCase& test) { return test.as<CallTest>() || test.as<SuiteTest>(); }

bool has_interactor(const PassRunner& pass) {
  return pass.case_judge.problem().interactor && !starts_a_driver(pass.test);
}

bool writes_output_to_file(const PassRunner& pass) {
  return pass.case_judge.problem().output_file && !starts_a_driver(pass.test);
}

Attempt run_with_interactor(const PassRunner& pass, const RunRequest& request, bool transcribe) {
  const Validator& interactor = *pass.case_judge.problem().interactor;
  Attempt made{.feedback = pass.feedback};
  ValidatorCall call(interactor, pass.case_judge.tool(interactor.source), pass.test, nullptr,
                     made.feedback, &pass.program);
  RunLimits limits = pass.case_judge.tool_limits();
  // The submission's own wall limit always ends a deadlock first.
  limits.wall = limits.cpu + 20 * request.limits.wall.value();
  PairOutcome pair = pass.case_judge.sandbox().run(
      PairRequest{request, call.request(limits), call.success_code(), transcribe});
  made.run = std::move(pair.subject);
  made.finding = call.finding(pair.driver);
  made.partner = {pair.driver_ended_first, made.finding->crashed};
  made.interactor_busy = pair.driver.cpu + pair.driver.starved;
  made.transcript = std::move(pair.transcript);
  return made;
}

enum class Start { fresh, warm };

// Unless the outcome says that it is warm, a warm start has not been possible.
Outcome run_submission(const PassRunner& pass, const RunRequest& request, Start start) {
  Sandbox& sandbox = pass.case_judge.sandbox();
  if (start == Start::fresh) return sandbox.run(request);
  return pass.program.warm
      ->run(sandbox, pass.program, request, pass.test.arguments, audience_of(pass.test))
      .value_or(Outcome());
}

Attempt run_on_input(const PassRunner& pass, RunRequest request, Start start, bool transcribe) {
  const Fd input = snapshot_text(pass.test.input);
  request.input = &input;
  request.types_input = pass.types_input();
  // Python would hold back a prompt from print(), even on a terminal.
  if (request.types_input) request.command.environment.emplace_back("PYTHONUNBUFFERED=1");
  Fd written;
  if (writes_output_to_file(pass)) {
    request.collect = [&, others = request.collect](const Scratch& scratch, const Outcome& run) {
      const auto file = scratch.open(*pass.case_judge.problem().output_file);
      written = file ? snapshot_raw(*file) : Fd::sealed();
      if (others) others(scratch, run);
    };
  }
  Attempt made{.run = run_submission(pass, request, start)};
  if (written) {
    made.run.output_size = std::max(made.run.output_size, written.size());
    made.run.output = std::move(written);
  }
  if (transcribe) made.transcript = as_said_by('<', input) + as_said_by('>', made.run.output);
  return made;
}

// On Windows and macOS, where the program was written, letter case makes no difference.
std::optional<Fd> open_in_any_case(const Scratch& scratch, const std::string& name) {
  if (auto file = scratch.open(name)) return file;
  for (const fs::path& other : scratch.files()) {
    if (lowercase(other.native()) == lowercase(name)) return scratch.open(other);
  }
  return std::nullopt;
}

Attempt attempt(const PassRunner& pass, const RunTiming& timing, bool transcribe,
                Start start = Start::fresh) {
  const Program& program = pass.program;
  const Problem& problem = pass.case_judge.problem();
  const TestCase& test = pass.test;
  RunRequest request{.command = program.command(pass.rules.memory, test.arguments),
                     .limits = submission_limits(pass.rules, timing),
                     .keeps_all_errors = pass.extras.keeps_all_errors,
                     .is_read_only = pass.rules.forbids_file_writing,
                     .fixes_addresses = true,
                     .alone = timing.alone,
                     .cancel = pass.options.cancel};
  if (test.files || problem.input_file || !program.working_files.empty() ||
      !pass.extras.given_files.empty() || pass.extras.prepare) {
    request.prepare = [&](const Scratch& scratch) {
      program.copy_working_files(scratch);
      if (pass.extras.prepare) pass.extras.prepare(scratch);
      if (test.files) scratch.copy_in(*test.files);
      for (const auto& [name, content] : pass.extras.given_files) scratch.write(name, content);
      if (problem.input_file && !problem.interactor) {
        FileReader::text(test.input).copy_to(scratch.create(*problem.input_file));
      }
    };
  }
  std::map<std::string, Fd> kept;
  if (!pass.extras.kept_files.empty() || pass.options.after_run) {
    request.collect = [&](const Scratch& scratch, const Outcome& outcome) {
      for (const std::string& name : pass.extras.kept_files) {
        if (const auto file = open_in_any_case(scratch, name)) kept[name] = snapshot_raw(*file);
      }
      if (pass.options.after_run) pass.options.after_run(scratch, outcome);
    };
  }
  Attempt made = has_interactor(pass) ? run_with_interactor(pass, request, transcribe)
                                      : run_on_input(pass, std::move(request), start, transcribe);
  made.files = std::move(kept);
  return made;
}

std::optional<Attempt> warm_attempt(const PassRunner& pass, Seconds limit, bool transcribe) {
  const auto& warm = pass.program.warm;
  Toolchain& toolchain = pass.case_judge.toolchain();
  if (!pass.options.starts_warm || !warm || pass.extras.starts_fresh || has_interactor(pass) ||
      pass.options.after_run) {
    return std::nullopt;
  }
  // One pass must have no way to leave anything for the next.
  const bool has_passes = pass.case_judge.problem().limits.passes > 1;
  if ((has_passes && !warm->forks()) || !warm->is_usable(toolchain, pass.program))
    return std::nullopt;
  Attempt made = attempt(pass, warm_timing(limit), transcribe, Start::warm);
  const bool counts = made.run.is_warm && warm_run_counts(made.run, limit, pass.rules) &&
                      (!pass.extras.trusts_warm_run || pass.extras.trusts_warm_run(made.run));
  warm->note_run(toolchain, counts);
  return counts ? std::optional(std::move(made)) : std::nullopt;
}

Attempt timed_attempt(const PassRunner& pass, Seconds limit) {
  const bool transcribe = pass.options.transcript != nullptr;
  if (auto made = warm_attempt(pass, limit, transcribe)) return std::move(*made);
  const TimingPolicy policy{limit, pass.options.overrun,
                            pass.case_judge.problem().limits.validation_time};
  Attempt first = attempt(pass, policy.first_run(), transcribe);
  const auto timing = policy.rerun_after(first.run, first.interactor_busy);
  if (!timing) return first;
  Attempt rerun = attempt(pass, *timing, transcribe);
  return std::move(policy.rerun_counts(first.run, rerun.run) ? rerun : first);
}

// Each line that is typed or shown costs the program some system calls. Where there are many, its
// time is that of a run on the whole input at once.
Attempt typed_attempt(const PassRunner& pass) {
  constexpr Bytes little = kib(4);
  constexpr Seconds time_per_byte{20e-6};
  const Seconds limit = pass.rules.time;
  const Bytes input = Fd::open(pass.test.input).size();
  const Seconds allowed = limit + (input > little ? time_per_byte * input.count : Seconds());
  Attempt typed = timed_attempt(pass, std::min(allowed, 5 * limit));
  const bool wrote_much = typed.run.output_size > kib(64);
  const bool was_stopped =
      typed.run.stop == Stop::cpu || (typed.run.stop == Stop::idle && wrote_much);
  if ((typed.run.cpu <= limit && !was_stopped) || (input <= little && !wrote_much)) return typed;
  PassRunner at_once = pass;
  at_once.extras.types_input = false;
  const Attempt plain = timed_attempt(at_once, limit);
  if (plain.run.stop != Stop::none || plain.run.cpu > limit) return typed;
  if (was_stopped) typed = timed_attempt(pass, 20 * limit);
  if (typed.run.stop != Stop::cpu) typed.run.cpu = plain.run.cpu;
  return typed;
}

}  // namespace

bool PassRunner::types_input() const {
  return extras.types_input && !has_interactor(*this) && !writes_output_to_file(*this);
}

Attempt PassRunner::run() const {
  return types_input() ? typed_attempt(*this) : timed_attempt(*this, rules.time);
}

std::string PassRunner::transcript_of(const Attempt& failed) const {
  const bool timed_out = failed.run.stop == Stop::idle || failed.run.stop == Stop::cpu;
  const Seconds cpu = timed_out ? std::min(rules.time, Seconds(0.5)) : rules.time;
  const RunTiming timing{.cpu = cpu, .wall = timed_out ? cpu : 2 * cpu + Seconds(1)};
  return attempt(*this, timing, true).transcript;
}

}  // namespace judge
