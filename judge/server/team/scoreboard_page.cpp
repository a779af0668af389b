#include <algorithm>
#include <nlohmann/json.hpp>

#include "server/team/team_pages.hpp"
#include "server/web/contest_parts.hpp"
#include "server/web/responses.hpp"

namespace judge::server {
namespace {

// If every team watches, the server sends some 50 boards a second, however many teams there are.
std::chrono::milliseconds refetch_interval(std::size_t teams) {
  using namespace std::chrono_literals;
  return std::clamp<std::chrono::milliseconds>(20ms * teams, 1s, 60s);
}

using Placings = std::span<const Scoreboard::Placing>;

std::string rows_html(const DrawnScoreboard& drawn, Placings places, const Team* own) {
  constexpr std::size_t rows_above_own = 3;
  const auto is_own = [&](std::size_t i) {
    return i < places.size() && drawn.board.teams[drawn.board.rows[places[i].row].team] == own;
  };
  std::string html;
  for (std::size_t i = 0; i < places.size(); ++i) {
    html += "\n<tr";
    if (is_own(i)) html += " id=own aria-current=true";
    // The own row is always in sight, so a link to it would not scroll.
    if (is_own(i + rows_above_own)) html += " id=near";
    html += "><td>";
    html += std::to_string(places[i].rank);
    html += drawn.cells[places[i].row];
  }
  return html;
}

Json columns_view(const ContestView& contest, const Scoreboard& board, Placings places) {
  Json columns = Json::array();
  for (const ContestProblem& problem : contest.problems()) {
    std::size_t solved = 0;
    ProblemStanding all;
    for (const Scoreboard::Placing& place : places) {
      const ProblemStanding& cell = board.rows[place.row].problems[columns.size()];
      solved += cell.is_solved ? 1 : 0;
      all.judged += cell.judged + cell.pending;
    }
    Json column = label_view(problem);
    column["solved"] = solved;
    column["tries"] = tries_text(all);
    columns.push_back(std::move(column));
  }
  return columns;
}

std::string banner_text(const ContestView& contest) {
  const Schedule& schedule = contest.schedule();
  const bool is_frozen = schedule.is_frozen(contest.now());
  if (is_frozen && !contest.is_jury()) {
    return fmt::format(
        "The scoreboard was frozen with {} minutes to go. What was submitted after that shows as "
        "pending{}.",
        std::chrono::round<std::chrono::minutes>(schedule.times.freeze).count(),
        contest.own_team() != nullptr ? ", except for your own" : "");
  }
  if (is_frozen)
    return "The public scoreboard is frozen. This one is live: do not show it to teams.";
  if (schedule.finalized || (contest.is_replay() && schedule.has_ended(contest.now())))
    return "These are the final results.";
  return schedule.has_ended(contest.now()) ? "The contest is over. The results are not final yet."
                                           : "";
}

std::string scoreboard_path(bool is_public_view, std::string_view group) {
  std::string path = is_public_view ? "/scoreboard?view=public" : "/scoreboard";
  if (!group.empty())
    path += (is_public_view ? "&group=" : "?group=") + http::percent_encoded(group);
  return path;
}

// Only those that have a ranked team, and none if that leaves nothing to choose.
Json filters_view(const ContestView& contest, const Scoreboard& board, bool is_public_view,
                  std::string_view chosen) {
  Json filters = Json::array();
  const auto add = [&](std::string_view id, std::string_view name) {
    filters.push_back({{"path", scoreboard_path(is_public_view, id)},
                       {"name", name},
                       {"is_chosen", id == chosen}});
  };
  std::map<std::string_view, std::size_t> sizes;
  for (const Team* team : board.teams) {
    for (const std::string& group : team->groups) ++sizes[group];
  }
  add("", "All teams");
  for (const TeamGroup& group : contest.participants().groups) {
    if (sizes[group.id] > 0 && sizes[group.id] < board.teams.size()) add(group.id, group.name);
  }
  return filters.size() > 1 ? Json{{"all", std::move(filters)}} : Json();
}

}  // namespace

http::Response scoreboard_page(const Visit& visit) {
  static const HtmlTemplate page(
#include "server/team/embedded/scoreboard.html.inc"
      , team_partials());
  const bool is_public_view = visit.request.field("view") == "public";
  const ContestView contest = is_public_view ? visit.contest->as_visitor() : visit.contest.value();
  const std::string_view group = visit.request.field("group");
  if (!group.empty() &&
      std::ranges::count(contest.participants().groups, group, &TeamGroup::id) == 0)
    throw Refusal(404, "There is no such group of teams.");
  const auto drawn = visit.site.scoreboards.of(contest);
  const Scoreboard& board = drawn->board;
  const std::vector<Scoreboard::Placing> places = board.placings_in(group);
  const bool has_own_row = std::ranges::any_of(places, [&](const auto& place) {
    return board.teams[board.rows[place.row].team] == contest.own_team();
  });
  Json view{{"interval", refetch_interval(board.teams.size()).count()},
            {"banner", banner_text(contest)},
            {"is_frozen", contest.schedule().is_frozen(contest.now())},
            {"other_view", scoreboard_path(!is_public_view, group)},
            {"is_public_view", is_public_view},
            {"has_own_row", has_own_row},
            {"filters", filters_view(contest, board, is_public_view, group)},
            {"ranks_by_score", contest.ranks_by_score()},
            {"may_read", contest.may_see(Subject::problem)},
            {"has_columns", !contest.problems().empty()},
            {"columns", columns_view(contest, board, places)}};
  view["rows"] = rows_html(*drawn, places, contest.own_team());
  return page_response(visit, {.title = "Scoreboard",
                               .body = render_for_team(visit, page, std::move(view)),
                               .assets = {"scoreboard.css"},
                               .is_wide = true});
}

}  // namespace judge::server
