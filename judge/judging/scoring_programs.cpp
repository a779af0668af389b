#include "judging/scoring_programs.hpp"

#include <algorithm>
#include <tuple>

#include "base/text.hpp"
#include "judging/validator_call.hpp"
#include "toolchain/project/outline.hpp"
#include "toolchain/unit.hpp"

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

// By the name that it was built under. Where the problem's grader starts the program, it is still
// a file of the submission's.
std::string main_file_of(const BuildRequest& submission, const LanguageTable& languages) {
  const Unit unit = make_unit(submission, languages);
  const fs::path* included = includes_for(*unit.language, submission.includes);
  const auto rank = [&](const SourceFiles::value_type& file) {
    const fs::path name = file.first;
    const bool is_own = included == nullptr ||
                        !(fs::exists(*included / name) || fs::exists(*included / name.filename()));
    const bool is_source = std::ranges::count(unit.sources, file.first) > 0;
    const Outline outline =
        is_source ? outline_of(name, unit.language, file.second.content) : Outline();
    const bool is_entry = name == unit.entry || name == unit.wrapped_entry ||
                          (outline.can_start && outline.main_class == unit.entry);
    return std::tuple(is_own && (is_source || is_header(name)), is_source, is_entry,
                      outline.can_start);
  };
  return std::ranges::max_element(unit.files, {}, rank)->first;
}

CaseResult run_static_validator(CaseJudge& case_judge, const TestGroup& group,
                                const BuildRequest& submission, const Program& program) {
  const std::string feedback = "judge-feedback";
  std::vector<std::string> arguments{program.language,
                                     main_file_of(submission, case_judge.toolchain().languages()),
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
  Finding found = kattis_finding(case_judge.sandbox().run(request), files);
  if (found.ruling.verdict == Verdict::JE) {
    throw Error("the static validator failed: {}", found.ruling.message);
  }
  if (found.ruling.verdict == Verdict::WA && found.ruling.message.empty())
    found.ruling.message = "the static validator rejected the source";
  return {.name = static_check_name(group),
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
