#include "server/queue/judge_files.hpp"

#include <algorithm>

#include "classroom/intake/intake.hpp"
#include "classroom/judge_work.hpp"
#include "classroom/leading_failures.hpp"
#include "judging/assignment/submission_builds.hpp"
#include "practice/explain.hpp"
#include "server/standings/subtasks.hpp"

namespace judge::server {
namespace {

constexpr Bytes room_for_pictures = kib(256);
// A small zip can hold much more.
constexpr Bytes room_for_sources = mib(1);
constexpr Bytes longest_own_output = kib(64);

fs::path lay_out(const SentFiles& sent) {
  fs::path folder = sent.scratch / "sent";
  for (const auto& [name, content] : sent.files)
    write_file(name.empty() ? sent.scratch / "input" : folder / name, content);
  return folder;
}

Student take_in(Engine& engine, const OpenProblem& open, const SentFiles& sent) {
  return read_hand_in(download_of_one(lay_out(sent)).hand_ins.front(),
                      {open.classroom().problems, engine.toolchain.languages()},
                      sent.scratch / "work");
}

// What speeds up builds is otherwise made only by idle cores, and a long queue leaves none.
void announce_build(CaseJudge& case_judge, const BuildRequest& build, const std::string& family) {
  Toolchain& toolchain = case_judge.toolchain();
  const auto gains = [&](const Language& language) {
    return language.family == family && !(language.precompile.empty() && language.warm_up.empty());
  };
  if (std::ranges::none_of(toolchain.languages().all(), gains)) return;
  toolchain.expect(build.assignment ? SubmissionBuilds(case_judge, build).first_requests()
                                    : std::vector{build});
}

// Every attempt is kept for good, so only its first failures keep their evidence.
SubmissionResult with_bounded_evidence(const SubmissionResult& result, const Problem& problem) {
  constexpr std::size_t most_failures = 10;
  SubmissionResult kept = with_leading_evidence(result, problem);
  for (std::size_t i = 0, shown = 0; i < kept.cases.size() && shown < most_failures; ++i) {
    kept.cases[i].evidence = result.cases[i].evidence;
    shown += result.cases[i].evidence ? 1 : 0;
  }
  return kept;
}

Judgement judgement_on(const OpenProblem& open, const Student& student) {
  const Work& work = student.work.front();
  Judgement judgement{.notes = student.notes,
                      .status = work.status,
                      .why_not_judged = work.why_not_judged,
                      .language = work.language,
                      .test_points = work.test_points,
                      .problem_digest = open.digest(),
                      .judge_error = work.judge_error};
  Bytes room = room_for_sources;
  for (const std::string& name : work.files) {
    const NamedFile& kept =
        judgement.files.emplace_back(NamedFile{name, Fd::open(work.folder / name).read(room)});
    room.count -= kept.content.size();
  }
  if (work.result) judgement.result = with_bounded_evidence(work.result->load(), open.problem());
  return judgement;
}

}  // namespace

Judgement judge_for_mark(Engine& engine, const OpenProblem& open, const SentFiles& sent) {
  Student student = take_in(engine, open, sent);
  Work& work = student.work.front();
  const bool is_run = work.status == Status::graded;
  if (is_run) {
    CaseJudge case_judge(open.problem(), engine.sandbox, engine.toolchain, engine.cache);
    const BuildRequest build = request_for(case_judge, student, work);
    announce_build(case_judge, build, work.language);
    work.set_result(judge_work(engine, case_judge, build,
                               {.on_case = sent.on_case, .room_for_pictures = room_for_pictures}));
    // A program that passes shows as well as a model does that the problem is sound.
    if (work.status == Status::graded && !work.result->is_flawless())
      open.require_sound(engine, case_judge, work.language);
    work.settle_doubt();
  }
  Marker(open.classroom().problems, {}).mark(student);
  Judgement judgement = judgement_on(open, student);
  judgement.test_maximum = test_maximum_of(open.problem());
  judgement.was_run = is_run && work.status != Status::judge_error;
  judgement.feedback = open.feedback_rules().feedback_on(work);
  return judgement;
}

Judgement judge_for_contest(Engine& engine, const OpenProblem& open, const SentFiles& sent,
                            const ContestSubmission& submission) {
  Student team{.work = {{.folder = lay_out(sent), .language = submission.language}}};
  Work& work = team.work.front();
  for (const NamedFile& file : sent.files) work.files.push_back(file.name);
  if (!submission.entry_point.empty()) work.entry_point = submission.entry_point;
  CaseJudge case_judge(open.problem(), engine.sandbox, engine.toolchain, engine.cache);
  BuildRequest build = request_for(case_judge, team, work);
  build.language = submission.language;
  announce_build(case_judge, build, engine.toolchain.languages().named(submission.language).family);
  const SubmissionResult result = judge_work(engine, case_judge, build, {.all_cases = false});
  work.set_result(result);
  // Any one of the jury's solutions will do, since some language may be too slow for the problem.
  if (work.status == Status::graded && !work.result->is_flawless() && result.verdict != Verdict::CE)
    open.require_sound(engine, case_judge, "");
  Judgement judgement = judgement_on(open, team);
  judgement.files.clear();
  judgement.was_run = work.status == Status::graded;
  judgement.test_points = result.score;
  judgement.test_maximum = result.max_score;
  judgement.subtasks = subtask_scores(open.problem(), result);
  // In a contest the verdict is all that a team learns of the hidden cases.
  Feedback feedback = open.feedback_rules().feedback_on(work);
  judgement.feedback = {.diagnostics = std::move(feedback.diagnostics),
                        .released = std::move(feedback.released),
                        .groups = std::move(feedback.groups)};
  return judgement;
}

std::vector<ContestRun> runs_in(const Judgement& judgement, const Problem& problem) {
  std::vector<ContestRun> runs;
  if (!judgement.result) return runs;
  std::map<std::string_view, std::size_t> ordinals;
  for (const TestCase& test : problem.cases) ordinals.emplace(test.name, ordinals.size() + 1);
  for (const CaseResult& test : judgement.result->cases) {
    const auto ordinal = ordinals.find(test.name);
    if (test.verdict && ordinal != ordinals.end())
      runs.push_back({ordinal->second, *test.verdict, test.cpu});
  }
  return runs;
}

Practice judge_for_practice(Engine& engine, const OpenProblem& open, const SentFiles& sent) {
  Student student = take_in(engine, open, sent);
  Work& work = student.work.front();
  if (work.status != Status::graded) return {judgement_on(open, student)};
  const bool is_lone = work.files.size() == 1 && !open.problem().assignment;
  RunOptions options{.problem = open.classroom().request.problems.front(),
                     .submission = is_lone ? work.folder / work.files.front() : work.folder,
                     .on_case = sent.on_case};
  if (fs::exists(sent.scratch / "input")) options.input = sent.scratch / "input";
  const auto run = std::make_shared<RunResult>(run_submission(engine, options));
  work.set_result(run->submission);
  work.test_points = run->submission.score;

  Practice practice{judgement_on(open, student)};
  practice.judgement.test_maximum = run->submission.max_score;
  practice.judgement.advice = run->doubt.empty() ? run->advice : run->doubt;
  if (run->own_output) practice.judgement.own_output = run->own_output.read(longest_own_output);
  if (work.status != Status::graded || run->first_failure() == nullptr) return practice;
  practice.look_for_cause = [&engine, run](Judgement& judgement) {
    CaseResult& failure =
        judgement.result->cases.at(run->first_failure() - run->submission.cases.data());
    if (failure.evidence) failure.evidence->picture = draw_first_failure(engine, *run);
    judgement.explanation = explain(engine, *run);
  };
  return practice;
}

}  // namespace judge::server
