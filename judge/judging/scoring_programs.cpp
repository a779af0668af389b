#include "judging/scoring_programs.hpp"

#include "base/text.hpp"
#include "judging/validator_call.hpp"

namespace judge {
namespace {

Mark run_grader(CaseJudge& case_judge, const TestGroup& group, std::span<const Mark> marks) {
  std::string lines;
  for (const auto& [verdict, score] : marks) {
    // Graders know only the format's four verdicts.
    const bool is_overrun = verdict == Verdict::MLE || verdict == Verdict::OLE;
    lines += fmt::format("{} {}\n", to_string(is_overrun ? Verdict::RTE : verdict), score);
  }
  const Fd input = Fd::sealed(lines);
  const Program& grader = case_judge.tool(*case_judge.problem().grader);
  RunRequest request{.limits = case_judge.tool_limits(), .input = &input};
  request.command = grader.command(request.limits.memory, *group.grader_arguments);
  request.prepare = [&](const Scratch& scratch) { grader.copy_working_files(scratch); };
  const Outcome outcome = case_judge.sandbox().run(request);
  if (!outcome.exited_with(0)) {
    throw Error("the grader {}: {}", describe_ending(outcome), shorten(trim(outcome.errors), 400));
  }
  const std::string printed = outcome.output.read(kib(4));
  const auto words = split_words(printed);
  const auto verdict = words.size() == 2 ? parse_verdict(words[0]) : std::nullopt;
  const auto score = verdict ? parse_number(words[1]) : std::nullopt;
  if (!score || verdict == Verdict::JE || verdict == Verdict::CE) {
    throw Error("the grader printed \"{}\", not a verdict and a score such as \"AC 10\"",
                shorten(trim(printed), 80));
  }
  return {*verdict, *score};
}

CaseResult run_static_validator(CaseJudge& case_judge, const TestGroup& group,
                                const BuildRequest& submission, const Program& program) {
  const std::string feedback = "judge-feedback";
  std::vector<std::string> arguments{program.language,
                                     submission.entry_point.value_or(submission.source.filename()),
                                     feedback + "/"};
  const auto& extra = group.static_check->arguments;
  arguments.insert(arguments.end(), extra.begin(), extra.end());

  FeedbackFiles files;
  RunRequest request{.limits = case_judge.tool_limits(), .cancel = submission.cancel};
  request.command = case_judge.tool(*case_judge.problem().static_validator)
                        .command(request.limits.memory, arguments);
  request.prepare = [&](const Scratch& scratch) {
    scratch.copy_in(program.files.folder);
    scratch.make_folder(feedback);
  };
  request.collect = [&](const Scratch& scratch, const Outcome&) {
    for (const fs::path& name : scratch.files()) {
      const auto file = name.parent_path() == feedback ? scratch.open(name) : std::nullopt;
      if (file) files[name.filename()] = file->read(request.limits.output);
    }
  };
  const Finding found = kattis_finding(case_judge.sandbox().run(request), files);
  if (found.ruling.verdict == Verdict::JE) {
    throw Error("the static validator failed: {}", found.ruling.message);
  }
  return {.name = group.name + "/static-validation",
          .verdict = found.ruling.verdict,
          .message = found.ruling.message,
          .team_message = found.team_message,
          .score = found.score,
          .score_multiplier = found.score_multiplier};
}

}  // namespace

ScoringPrograms scoring_programs(CaseJudge& case_judge, const BuildRequest& submission,
                                 const Program& program) {
  return {[&](const TestGroup& group, std::span<const Mark> marks) {
            return run_grader(case_judge, group, marks);
          },
          [&](const TestGroup& group) {
            return run_static_validator(case_judge, group, submission, program);
          }};
}

}  // namespace judge
