#include "judging/case_run.hpp"

#include <algorithm>
#include <thread>

#include "base/text.hpp"

namespace judge {
namespace {

// Programs on neighbouring cores can slow one another by about this much, through shared caches or
// a shared physical core. A run that ends this near to the limit gets a second try on its own.
constexpr double crowding = 1.5;

constexpr Bytes least_room = mib(64);
constexpr std::size_t kept_as_evidence = kib(3).count;

// A problem that asks for its answer in a file cannot mean to forbid that.
bool forbids_file_writing(const Problem& problem) {
  return !problem.allows_file_writing && !problem.output_file;
}

// One side of a pass, for the transcript of a problem that is not interactive.
std::string as_said_by(char speaker, const Fd& file) {
  std::string text = file ? file.read(kib(128)) : "";
  if (text.empty()) return text;
  if (text.ends_with('\n')) text.pop_back();
  return speaker + replace_all(text, "\n", std::string{'\n', speaker}) + '\n';
}

}  // namespace

CaseRun::CaseRun(CaseJudge& case_judge, Sandbox& sandbox, const TestCase& test,
                 const CaseOptions& options)
    : case_judge_(case_judge),
      sandbox_(sandbox),
      problem_(case_judge.problem()),
      options_(options),
      test_(test) {}

RunLimits CaseRun::limits_for(Seconds cpu) const {
  const ProblemLimits& limits = problem_.limits;
  const Bytes room = std::max(least_room, limits.output);
  // OpenMP, process pools and the JVM start a thread or more for each core.
  static const int cores = static_cast<int>(std::thread::hardware_concurrency());
  return {.cpu = cpu,
          .memory = limits.memory,
          .output = limits.output,
          .errors = limits.errors_count_as_output ? limits.output : room,
          .scratch = room,
          .tasks = std::max(RunLimits().tasks, 4 * cores)};
}

CaseRun::Attempt CaseRun::attempt(const Program& program, const RunLimits& limits, bool alone,
                                  bool transcribe) {
  RunRequest request{.command = program.command(limits.memory, test_.arguments),
                     .limits = limits,
                     .is_read_only = forbids_file_writing(problem_),
                     .fixes_addresses = true,
                     .alone = alone,
                     .cancel = options_.cancel};
  if (test_.files || problem_.input_file || !program.working_files.empty()) {
    request.prepare = [&](const Scratch& scratch) {
      program.copy_working_files(scratch);
      if (test_.files) scratch.copy_in(*test_.files);
      if (problem_.input_file && !problem_.interactor) {
        FileReader::text(test_.input).copy_to(scratch.create(*problem_.input_file));
      }
    };
  }
  Attempt made{.feedback = feedback_};
  if (const auto& interactor = problem_.interactor) {
    ValidatorCall call(*interactor, case_judge_.tool(interactor->source), test_, nullptr,
                       made.feedback, &program);
    RunLimits partner_limits = case_judge_.tool_limits();
    // The submission's own wall limit always ends a deadlock first.
    partner_limits.wall = partner_limits.cpu + 20 * limits.wall.value();
    PairOutcome pair = sandbox_.run(
        PairRequest{request, call.request(partner_limits), call.success_code(), transcribe});
    made.run = std::move(pair.subject);
    made.finding = call.finding(pair.driver);
    made.partner = {pair.driver_ended_first, made.finding->crashed};
    made.partner_busy = pair.driver.cpu + pair.driver.starved;
    made.transcript = std::move(pair.transcript);
    return made;
  }
  const Fd input = snapshot_text(test_.input);
  request.input = &input;
  Fd written;
  if (problem_.output_file) {
    request.collect = [&](const Scratch& scratch, const Outcome&) {
      const auto file = scratch.open(*problem_.output_file);
      written = file ? snapshot_raw(*file) : Fd::sealed();
    };
  }
  made.run = sandbox_.run(request);
  if (written) {
    made.run.output_size = std::max(made.run.output_size, written.size());
    made.run.output = std::move(written);
  }
  if (transcribe) made.transcript = as_said_by('<', input) + as_said_by('>', made.run.output);
  return made;
}

// On a small input a runtime's start is most of the cost. The quicker start counts only for a run
// that ends cleanly and far inside the limits, and so would have done the same the usual way.
std::optional<CaseRun::Attempt> CaseRun::brief_attempt(const Program& program,
                                                       const RunRules& rules) {
  constexpr Seconds brief{0.25};
  if (!program.brief_pattern || problem_.interactor || rules.time < 2 * brief ||
      rules.memory < mib(128) || Fd::open(test_.input).size() > kib(32)) {
    return std::nullopt;
  }
  Program started_quickly = program;
  started_quickly.pattern = *program.brief_pattern;
  RunLimits limits = limits_for(brief);
  limits.wall = 2 * brief;
  Attempt made = attempt(started_quickly, limits, false, options_.transcript != nullptr);
  if (!made.run.exited_with(0) || made.run.peak_memory.count > rules.memory.count / 2)
    return std::nullopt;
  return made;
}

// Load must not change a verdict, so a time-out that load may have caused is tried again alone.
CaseRun::Attempt CaseRun::fair_attempt(const Program& program, const RunRules& rules) {
  if (auto made = brief_attempt(program, rules)) return std::move(*made);
  const bool transcribe = options_.transcript != nullptr;
  RunLimits limits = limits_for(rules.time * std::max(crowding, options_.overrun));
  limits.wall = 2 * rules.time * options_.overrun + Seconds(1);
  Attempt first = attempt(program, limits, false, transcribe);

  const Outcome& run = first.run;
  const bool narrowly_late = run.cpu > rules.time && run.cpu < crowding * rules.time;
  const bool kept_waiting = run.stop == Stop::idle && first.partner_busy > *limits.wall / 4;
  const bool crowded_out =
      run.stop == Stop::starved || (run.stop == Stop::idle && run.starved > *limits.wall / 4);
  if (!narrowly_late && !kept_waiting && !crowded_out) return first;
  limits.cpu = rules.time * options_.overrun;
  if (kept_waiting) *limits.wall += problem_.limits.validation_time;
  Attempt second = attempt(program, limits, true, transcribe);
  // If it is late again, the run that was not cut short says more.
  return std::move(narrowly_late && second.run.stop == Stop::cpu ? first : second);
}

std::optional<Finding> CaseRun::check_output(const Fd& output, const Program* submission) {
  if (!test_.answer && !problem_.interactor) return std::nullopt;
  Finding finding;
  if (problem_.output_validators.empty()) {
    difference_ = compare(test_.answer.value(), output,
                          CompareOptions::parse(test_.output_validator_arguments));
    if (difference_) finding.ruling = {Verdict::WA, difference_->message};
  }
  for (const Validator& validator : problem_.output_validators) {
    ValidatorCall call(validator, case_judge_.tool(validator.source), test_, &output, feedback_,
                       submission);
    RunRequest request = call.request(case_judge_.tool_limits());
    request.cancel = options_.cancel;
    finding = call.finding(sandbox_.run(request));
    if (finding.ruling.verdict != Verdict::AC) break;
  }
  return finding;
}

CaseResult CaseRun::result_of(const std::optional<Ruling>& ruling,
                              const std::optional<Finding>& finding) const {
  CaseResult result{.name = test_.name,
                    .message = ruling ? ruling->message : "there is no answer to compare with"};
  if (ruling) result.verdict = ruling->verdict;
  if (finding && finding->ruling.verdict == result.verdict) {
    result.team_message = finding->team_message;
    result.score = finding->score;
    result.score_multiplier = finding->score_multiplier;
  }
  return result;
}

Evidence CaseRun::evidence_of(const Fd& output) const {
  Evidence evidence{.input = excerpt_of(FileReader::text(test_.input))};
  if (difference_) {
    const Difference& at = *difference_;
    evidence.expected =
        excerpt_of(FileReader::text(*test_.answer), at.expected_offset, at.expected_length);
    evidence.actual = excerpt_of(FileReader::raw(output), at.actual_offset, at.actual_length);
  } else if (output) {
    if (test_.answer) evidence.expected = excerpt_of(FileReader::text(*test_.answer));
    evidence.actual = excerpt_of(FileReader::raw(output));
  }
  return evidence;
}

// Recording slows an exchange down, so it is done in a run of its own, which decides nothing.
std::string CaseRun::transcript_of(const Program& program, const Attempt& failed,
                                   const RunRules& rules) {
  const bool timed_out = failed.run.stop == Stop::idle || failed.run.stop == Stop::cpu;
  RunLimits limits = limits_for(timed_out ? std::min(rules.time, Seconds(0.5)) : rules.time);
  limits.wall = timed_out ? limits.cpu : 2 * limits.cpu + Seconds(1);
  return attempt(program, limits, false, true).transcript;
}

CaseResult CaseRun::check(const Fd& output) {
  const auto finding = check_output(output, nullptr);
  CaseResult result = result_of(finding ? std::optional(finding->ruling) : std::nullopt, finding);
  if (options_.evidence && !result.passed()) result.evidence = evidence_of(output);
  return result;
}

CaseResult CaseRun::run(const Program& program) {
  const ProblemLimits& limits = problem_.limits;
  if (!options_.time_limit && !limits.time)
    throw Error("the problem has no time limit; pass --time-limit");
  const RunRules rules{options_.time_limit ? *options_.time_limit : *limits.time,
                       limits.memory,
                       limits.output,
                       limits.errors_count_as_output,
                       program.out_of_memory_signs,
                       forbids_file_writing(problem_)};
  const bool leaves_file_for_checker =
      problem_.interactor && problem_.interactor->protocol == Protocol::testlib;
  if (leaves_file_for_checker && limits.passes > 1)
    throw Error("multi-pass problems with a testlib interactor are not supported");

  CaseResult result;
  for (int pass = 1;; ++pass) {
    Attempt made = fair_attempt(program, rules);
    std::optional<Finding> finding = made.finding;
    const bool is_clean = ran_well(made.run, rules);
    if (is_clean && !problem_.interactor) {
      finding = check_output(made.run.output, &program);
    } else if (is_clean && leaves_file_for_checker && finding->ruling.verdict == Verdict::AC &&
               !problem_.output_validators.empty()) {
      finding = finding->handed_on ? check_output(*finding->handed_on, &program)
                                   : check_output(Fd::sealed(), &program);
    }
    const CaseResult before = std::exchange(
        result,
        result_of(decide(made.run, rules, finding ? std::optional(finding->ruling) : std::nullopt,
                         made.partner),
                  finding));
    const bool has_full_marks = result.passed() && !result.score && !result.score_multiplier;
    if (!has_full_marks) require_files_of(program, "the program");
    result.cpu = std::max(before.cpu, made.run.cpu);
    result.wall = std::max(before.wall, made.run.wall);
    result.peak_memory = std::max(before.peak_memory, made.run.peak_memory);
    if (options_.transcript != nullptr)
      *options_.transcript += (pass > 1 ? "---\n" : "") + made.transcript;

    if (result.passed() && finding->handed_on && !leaves_file_for_checker) {
      if (pass == limits.passes)
        throw Error("the validator asked for more than {}",
                    pass == 1 ? "one pass" : fmt::format("{} passes", pass));
      if (problem_.interactor) feedback_ = std::move(made.feedback);
      pass_input_ = finding->handed_on;
      test_.input = pass_input_->path();
      continue;
    }
    if (result.failed() && limits.passes > 1)
      result.message = fmt::format("pass {}: {}", pass, result.message);
    if (result.passed() ? options_.evidence_if_passed : options_.evidence) {
      result.evidence = evidence_of(made.run.output);
      result.evidence->errors = both_ends(
          replace_all(made.run.errors, program.files.folder.native() + '/', ""), kept_as_evidence);
      if (problem_.interactor && result.verdict != Verdict::JE) {
        result.evidence->transcript =
            both_ends(transcript_of(program, made, rules), kept_as_evidence);
      }
    }
    if (options_.output != nullptr) *options_.output = std::move(made.run.output);
    return result;
  }
}

}  // namespace judge
