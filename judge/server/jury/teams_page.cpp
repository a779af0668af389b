// The teams, and disqualifying one.
#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "render/points.hpp"
#include "server/jury/jury_pages.hpp"

namespace judge::server::jury {
namespace {

struct TeamRecord {
  std::vector<std::string> logins;
  const TeamStanding* standing = nullptr;
  std::optional<ShownSubmission> last;
};

Json team_view(const ContestView& contest, const Team& team, const TeamRecord& record) {
  const TeamStanding* standing = record.standing;
  return {{"name", team.shown_name()},
          {"id", http::percent_encoded(team.id)},
          {"logins", join(record.logins, ", ")},
          {"rank", standing != nullptr ? Json(standing->rank) : Json()},
          {"solved", standing != nullptr ? Json(standing->solved) : Json()},
          {"score", standing != nullptr ? points_figure(standing->score) : ""},
          {"last", record.last ? Json{{"path", "/jury" + submission_path(record.last->id)},
                                      {"time", moment_text(contest, record.last->time)}}
                               : Json()},
          {"is_hidden", team.is_hidden},
          {"is_disqualified", contest.is_disqualified(team.id)}};
}

const Team& named_team(const Visit& visit) {
  const Team* team = visit.contest->team(visit.request.segments.at(2));
  if (team == nullptr) throw Refusal(404, "There is no such team.");
  return *team;
}

http::Response set_disqualified(const Visit& visit, bool is_disqualified) {
  const std::string& id = named_team(visit).id;
  if (visit.contest->is_disqualified(id) != is_disqualified)
    visit.site.contest->set_disqualified(id, is_disqualified);
  return redirect("/jury/teams");
}

}  // namespace

http::Response teams_page(const Visit& visit) {
  static const HtmlTemplate page(
#include "server/jury/embedded/teams.html.inc"
      , site_partials());
  const ContestView& contest = *visit.contest;
  std::map<std::string_view, TeamRecord> records;
  for (const Account& account : all_accounts(visit.site.database)) {
    const ContestView theirs = visit.site.contest->view_for(account);
    if (const Team* team = theirs.own_team()) records[team->id].logins.push_back(account.login);
  }
  const Scoreboard board = contest.scoreboard();
  for (const TeamStanding& row : board.rows) records[board.teams.at(row.team)->id].standing = &row;
  for (const ShownSubmission& one : contest.submissions()) records[one.team].last = one;

  Json rows = Json::array();
  for (const Team* team : teams_by_name(contest))
    rows.push_back(team_view(contest, *team, records[team->id]));
  return jury_page(visit, "Teams", page,
                   {{"count", count_of(contest.participants().teams.size(), "team")},
                    {"has_scores", contest.ranks_by_score()},
                    {"is_final", contest.schedule().finalized.has_value()},
                    {"rows", std::move(rows)}});
}

http::Response disqualification_page(const Visit& visit) {
  return confirmation_page(
      visit, {.question = fmt::format("Disqualify {}?", named_team(visit).shown_name()),
              .consequence = "It leaves the scoreboard at once, and can no longer submit. Its "
                             "submissions are kept, and count again if you reinstate it.",
              .button = "Disqualify",
              .way_back = "/jury/teams"});
}

http::Response disqualify(const Visit& visit) { return set_disqualified(visit, true); }

http::Response reinstate(const Visit& visit) { return set_disqualified(visit, false); }

}  // namespace judge::server::jury
