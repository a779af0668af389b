// The jury's first page: how the contest stands, and the controls that fit that.
#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "server/jury/submission_list.hpp"
#include "server/state/clock.hpp"

namespace judge::server::jury {
namespace {

std::string phase_text(const Schedule& schedule, Instant now) {
  if (!schedule.times.start) return "Not scheduled";
  if (!schedule.has_started(now)) return "Waiting for the start";
  const std::string phase = schedule.finalized        ? "Final"
                            : schedule.has_ended(now) ? "Over"
                                                      : "Running";
  return schedule.is_frozen(now) ? phase + ", with the scoreboard frozen" : phase;
}

Json times_view(const Schedule& schedule) {
  Json view = Json::array();
  const auto add = [&](std::string_view name, std::optional<Instant> instant) {
    if (instant) view.push_back({{"name", name}, {"value", instant_text(*instant)}});
  };
  add("Start", schedule.times.start);
  add("Freeze", schedule.freeze_start());
  add("End", schedule.end());
  view.push_back({{"name", "Length"}, {"value", contest_time_text(schedule.times.duration)}});
  add("Thawed", schedule.thawed);
  add("Finalized", schedule.finalized);
  return view;
}

Json controls_view(const Schedule& schedule, Instant now, bool has_counting_submissions) {
  const bool has_ended = schedule.has_ended(now);
  return {{"may_start_now", !has_counting_submissions && !schedule.is_running(now)},
          {"may_set_start", !has_counting_submissions},
          {"may_move_end", schedule.times.start && !schedule.thawed && !schedule.finalized},
          {"may_end_now", schedule.is_running(now)},
          {"may_thaw", has_ended && schedule.is_frozen(now)},
          {"may_finalize", has_ended && !schedule.finalized},
          {"may_reopen", schedule.finalized.has_value()}};
}

std::string queue_text(std::span<const ShownSubmission> submissions, Instant now) {
  const auto oldest = std::ranges::find_if(submissions, is_waiting);
  if (oldest == submissions.end()) return "The queue is empty.";
  const Instant::duration wait = std::max(now, oldest->time) - oldest->time;
  return fmt::format("In the queue: {}. The oldest has waited {}.",
                     count_of(std::ranges::count_if(submissions, is_waiting), "submission"),
                     contest_time_text(std::chrono::floor<ContestTime>(wait)));
}

struct ProblemTally {
  std::size_t sent = 0;
  std::size_t unjudged = 0;
};

Json problems_view(const ContestView& contest, std::span<const ShownSubmission> submissions) {
  std::map<std::string_view, ProblemTally> tallies;
  for (const ShownSubmission& one : submissions) {
    if (!one.counts) continue;
    ProblemTally& tally = tallies[one.problem];
    ++tally.sent;
    if (one.judgements.empty()) ++tally.unjudged;
  }
  const Scoreboard board = contest.scoreboard();
  Json rows = Json::array();
  for (const ContestProblem& problem : contest.problems()) {
    const ProblemFacts* facts = contest.facts_of(problem);
    const ProblemTally& tally = tallies[problem.id];
    Json row = label_view(problem);
    row.update({{"query", "?problem=" + http::percent_encoded(problem.id)},
                {"time_limit", facts != nullptr ? to_string(facts->time_limit) : ""},
                {"cases", facts != nullptr ? Json(facts->cases) : Json()},
                {"sent", tally.sent},
                {"unjudged", tally.unjudged},
                {"solvers", std::ranges::count_if(board.rows, [&](const TeamStanding& team) {
                   return team.problems.at(rows.size()).is_solved;
                 })}});
    rows.push_back(std::move(row));
  }
  return rows;
}

}  // namespace

http::Response overview_page(const Visit& visit) {
  static const HtmlTemplate page(
#include "server/jury/embedded/overview.html.inc"
      , contest_partials());
  const ContestView& contest = *visit.contest;
  const Schedule& schedule = contest.schedule();
  const std::vector<ShownSubmission> submissions = contest.submissions();
  Json view = controls_view(schedule, contest.now(),
                            std::ranges::any_of(submissions, &ShownSubmission::counts));
  view.update({{"phase", phase_text(schedule, contest.now())},
               {"times", times_view(schedule)},
               {"matters", attention_view(visit, submissions)},
               {"queue", queue_text(submissions, contest.now())},
               {"problems", problems_view(contest, submissions)}});
  view["has_matters"] = !view["matters"].empty();
  return jury_page(visit, "Jury", page, std::move(view));
}

}  // namespace judge::server::jury
