#include "classroom/judge_work.hpp"

#include "base/text.hpp"
#include "classroom/leading_failures.hpp"
#include "judging/visualizer.hpp"
#include "judging/warm_policy.hpp"

namespace judge {
namespace {

// Every failure keeps its evidence, for the report to bound. Only the leading ones get a picture,
// which takes another run, and a long message, which goes into results.json too.
void prepare_for_pages(Engine& engine, CaseJudge& case_judge, const BuildRequest& build,
                       SubmissionResult& result, Bytes room_for_pictures) {
  SubmissionResult leading = with_leading_evidence(result, case_judge.problem());
  add_pictures(engine, case_judge, build, leading, room_for_pictures);
  for (std::size_t i = 0; i < result.cases.size(); ++i) {
    CaseResult& test = result.cases[i];
    if (!test.failed()) {
      test.evidence.reset();
      continue;
    }
    std::optional<Evidence>& drawn = leading.cases[i].evidence;
    for (std::string* text : {&test.message, &test.team_message}) {
      *text = shorten(*text, drawn || !test.evidence ? kib(4).count : 300);
    }
    if (drawn) test.evidence = std::move(drawn);
  }
}

}  // namespace

BuildRequest request_for(const CaseJudge& case_judge, const Student& student, const Work& work) {
  return case_judge.submission_request(
      {.name = student.id, .location = work.folder, .entry_point = work.entry_point});
}

SubmissionResult judge_work(Engine& engine, CaseJudge& case_judge, const BuildRequest& build,
                            const WorkJudging& how) {
  const Problem& problem = case_judge.problem();
  const bool starts_warm = is_worth_starting_warm(engine.settings, problem, problem.cases.size());
  const JudgeOptions options{.all_cases = how.all_cases,
                             .each_case = {.starts_warm = starts_warm},
                             .store = how.store,
                             .on_case = how.on_case};
  SubmissionResult result;
  try {
    result = judge_submission(engine, case_judge, build, options);
  } catch (const std::runtime_error& failure) {
    result = {.verdict = Verdict::JE, .message = failure.what()};
  }
  prepare_for_pages(engine, case_judge, build, result, how.room_for_pictures);
  return result;
}

}  // namespace judge
