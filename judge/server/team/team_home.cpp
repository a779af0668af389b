#include <nlohmann/json.hpp>

#include "render/points.hpp"
#include "server/state/clock.hpp"
#include "server/team/team_pages.hpp"
#include "server/web/contest_parts.hpp"
#include "server/web/responses.hpp"

namespace judge::server {
namespace {

std::string limits_text(const Visit& visit, const ContestProblem& problem) {
  if (!visit.contest->may_see(Subject::problem)) return "";
  const ProblemFacts* facts = visit.contest->facts_of(problem);
  const auto open = visit.site.catalogue.latest(problem.id).problem;
  if (facts == nullptr || !open) return "";
  return fmt::format("{:g} s, {}", facts->time_limit.count(),
                     to_string(open->problem().limits.memory));
}

// For {{>badge}}; null if the team has not tried it.
Json progress_view(const ContestView& contest, const ContestProblem& problem,
                   const ProblemStanding& standing) {
  if (standing.judged + standing.pending == 0) return {};
  const auto badge = [](const char* letter, const std::string& text) {
    return Json{{"letter", letter}, {"verdict", text}};
  };
  if (standing.pending > 0 && !standing.is_solved) return badge("-", "Pending");
  if (!contest.ranks_by_score()) {
    if (!standing.is_solved) return badge("W", "Not solved");
    return badge("A", fmt::format("Solved at {} min", standing.time.value().count()));
  }
  const ProblemFacts* facts = contest.facts_of(problem);
  const char* letter = standing.is_solved ? "A" : standing.score > 0 ? "S" : "W";
  if (facts == nullptr || !facts->max_score) return badge(letter, count_of_points(standing.score));
  return badge(letter, points_figure(standing.score) + " of " + count_of_points(*facts->max_score));
}

Json problem_rows_view(const Visit& visit, const std::optional<TeamStanding>& own) {
  const ContestView& contest = *visit.contest;
  Json rows = Json::array();
  for (const ContestProblem& problem : contest.problems()) {
    const ProblemStanding standing = own ? own->problems.at(rows.size()) : ProblemStanding();
    Json row = label_view(problem);
    row["may_read"] = contest.may_see(Subject::problem);
    row["limits"] = limits_text(visit, problem);
    row["progress"] = progress_view(contest, problem, standing);
    row["tries"] = row["progress"].is_null() ? "" : tries_text(standing);
    rows.push_back(std::move(row));
  }
  return rows;
}

std::string total_text(const ContestView& contest, const TeamStanding& own) {
  if (contest.ranks_by_score()) return count_of_points(own.score);
  return fmt::format("{} of {} solved, penalty {}", own.solved, own.problems.size(),
                     own.penalty.count());
}

std::string schedule_text(const ContestView& contest) {
  const ContestTimes& times = contest.schedule().times;
  std::string text = "It lasts " + contest_time_text(times.duration);
  if (times.start) text += " from " + instant_text(*times.start);
  if (times.freeze == ContestTime()) return text + '.';
  return fmt::format("{}. The scoreboard is frozen for the last {} minutes.", text,
                     std::chrono::round<std::chrono::minutes>(times.freeze).count());
}

}  // namespace

http::Response team_home(const Visit& visit) {
  static const HtmlTemplate page(
#include "server/team/embedded/home.html.inc"
      , team_partials());
  const ContestView& contest = visit.contest.value();
  if (contest.is_jury()) return redirect("/jury");
  const bool is_team = contest.own_team() != nullptr;
  std::optional<TeamStanding> own;
  if (is_team) own = contest.own_standing();
  Json announcements = Json::array();
  for (Json& thread : clarifications_view(contest)) {
    if (thread["is_question"] == false) announcements.push_back(std::move(thread));
  }
  Json view{{"title", contest.title()},
            {"schedule", schedule_text(contest)},
            {"total", own ? total_text(contest, *own) : ""},
            {"rows", problem_rows_view(visit, own)},
            {"may_read", contest.may_see(Subject::problem)},
            {"sent", own_submissions_view(contest)},
            {"has_announcements", !announcements.empty()},
            {"announcements", std::move(announcements)},
            {"work", is_team ? submit_form_view(visit, nullptr) : Json()}};
  return page_response(visit, {.title = "Home",
                               .body = render_for_team(visit, page, std::move(view)),
                               .assets = {"editor.css", "editor.js"},
                               .is_wide = is_team});
}

}  // namespace judge::server
