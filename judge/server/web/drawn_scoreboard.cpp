#include "server/web/drawn_scoreboard.hpp"

#include <algorithm>
#include <map>

#include "render/html/template.hpp"
#include "render/points.hpp"

namespace judge::server {
namespace {

// The classes are those of scoreboard.css. Each state has a sign of its own beside its colour.
void draw_cell(std::string& html, const ProblemStanding& cell, bool ranks_by_score) {
  if (cell.judged + cell.pending == 0) {
    html += "<td>";
    return;
  }
  char state = cell.score > 0 ? 'h' : 'r';
  if (cell.pending > 0) state = 'p';
  if (cell.is_solved) state = cell.is_first_solve ? 'f' : 's';
  html += "<td class=";
  html += state;
  html += state == 'f' ? ">\u2605<wbr>" : ">";
  if (ranks_by_score) {
    if (cell.judged > 0) html += points_figure(cell.score);
  } else if (cell.is_solved) {
    html += std::to_string(cell.time.value().count());
  } else if (state == 'r') {
    html += "\u00d7";
  }
  html += state == 'p' ? "?<i>" : "<i>";
  html += tries_text(cell);
  html += "</i>";
}

std::shared_ptr<const DrawnScoreboard> draw_scoreboard(const ContestView& contest) {
  auto drawn = std::make_shared<DrawnScoreboard>(DrawnScoreboard{contest, contest.scoreboard()});
  std::map<std::string_view, std::string> organizations;
  for (const Organization& one : contest.participants().organizations)
    organizations[one.id] = "<i dir=auto>" + html_escaped(one.name) + "</i>";
  for (const TeamStanding& row : drawn->board.rows) {
    const Team& team = *drawn->board.teams[row.team];
    std::string& html = drawn->cells.emplace_back(fmt::format(
        "<th><bdi>{}</bdi>{}", html_escaped(team.shown_name()), organizations[team.organization]));
    html += contest.ranks_by_score()
                ? "<td class=n>" + points_figure(row.score)
                : fmt::format("<td class=n>{}<td class=t>{}", row.solved, row.penalty.count());
    for (const ProblemStanding& cell : row.problems)
      draw_cell(html, cell, contest.ranks_by_score());
  }
  return drawn;
}

bool has_own_frozen_result(const ContestView& contest) {
  const Schedule& schedule = contest.schedule();
  return std::ranges::any_of(contest.own_submissions(), [&](const ShownSubmission& one) {
    return one.counts && one.judgement() != nullptr && schedule.is_frozen(one.time);
  });
}

}  // namespace

std::shared_ptr<const DrawnScoreboard> DrawnScoreboards::of(const ContestView& contest) {
  if (!contest.is_jury() && has_own_frozen_result(contest)) return draw_scoreboard(contest);
  const ContestView shared = contest.is_jury() ? contest : contest.as_visitor();
  Latest& latest = contest.is_jury() ? jurys_ : public_;
  const std::lock_guard lock(latest.mutex);
  // The start and a replay are all that changes a board without anything being stored.
  const bool is_current = latest.drawn && latest.drawn->contest.has_same_state(shared) &&
                          latest.drawn->contest.recorded_so_far() == shared.recorded_so_far() &&
                          latest.drawn->contest.problems().size() == shared.problems().size();
  if (!is_current) latest.drawn = draw_scoreboard(shared);
  return latest.drawn;
}

std::string tries_text(const ProblemStanding& standing) {
  if (standing.judged > 0 && standing.pending > 0)
    return fmt::format("{} + {} tries", standing.judged, standing.pending);
  const std::size_t all = standing.judged + standing.pending;
  return all == 1 ? "1 try" : std::to_string(all) + " tries";
}

}  // namespace judge::server
