#include "server/jury/jury.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "server/jury/jury_pages.hpp"

namespace judge::server {

std::vector<Route> jury_routes() {
  using enum Workload;
  constexpr Subject own = Subject::teachers_own;
  return {
      {"GET", "/jury", own, jury::overview_page},
      {"GET", "/jury/backup", own, backup_download, report},
      {"GET", "/jury/start", own, jury::start_page},
      {"POST", "/jury/start", own, jury::set_start, write},
      {"GET", "/jury/end", own, jury::end_page},
      {"POST", "/jury/end", own, jury::move_end, write},
      {"GET", "/jury/thaw", own, jury::thaw_page},
      {"POST", "/jury/thaw", own, jury::thaw, write},
      {"POST", "/jury/finalize", own, jury::finalize, write},
      {"POST", "/jury/reopen", own, jury::reopen, write},
      {"GET", "/jury/submissions", own, jury::submissions_page},
      {"GET", "/jury/submissions/{submission}", own, jury::evidence_page},
      {"POST", "/jury/submissions/{submission}/verdict", own, jury::give_verdict, write},
      {"GET", "/jury/clarifications", own, jury::clarifications_page},
      {"POST", "/jury/clarifications", own, jury::send_clarification, write},
      {"GET", "/jury/clarifications/{any}", own, jury::question_page},
      {"GET", "/jury/rejudge", own, jury::rejudge_page},
      {"POST", "/jury/rejudge", own, jury::ask_rejudge, report},
      {"POST", "/jury/rejudge/apply", own, jury::apply_rejudge, report},
      {"POST", "/jury/rejudge/discard", own, jury::discard_rejudge, report},
      {"GET", "/jury/teams", own, jury::teams_page},
      {"GET", "/jury/teams/{any}/disqualify", own, jury::disqualification_page},
      {"POST", "/jury/teams/{any}/disqualify", own, jury::disqualify, write},
      {"POST", "/jury/teams/{any}/reinstate", own, jury::reinstate, write},
  };
}

std::map<std::string, std::string> jury_assets() {
  constexpr std::string_view style =
#include "server/jury/embedded/jury.css.inc"
      ;
  return {{"jury.css", std::string(style)}};
}

namespace jury {

http::Response jury_page(const Visit& visit, std::string title, const HtmlTemplate& source,
                         Json view, unsigned status) {
  return page_response(visit, {.title = std::move(title),
                               .body = render_for(visit, source, std::move(view)),
                               .assets = {"jury.css"},
                               .status = status});
}

http::Response confirmation_page(const Visit& visit, const Confirmation& confirmation) {
  static const HtmlTemplate page(
#include "server/jury/embedded/confirmation.html.inc"
      , site_partials());
  std::string path;
  for (const std::string& segment : visit.request.segments)
    path += '/' + http::percent_encoded(segment);
  return jury_page(visit, confirmation.question, page,
                   {{"question", confirmation.question},
                    {"consequence", confirmation.consequence},
                    {"button", confirmation.button},
                    {"from", confirmation.from},
                    {"to", confirmation.to},
                    {"way_back", confirmation.way_back},
                    {"path", path}});
}

std::string stamp_of(std::optional<Instant> instant) {
  return std::to_string(instant.value_or(Instant()).time_since_epoch().count());
}

std::optional<Instant> stamp_in(const Visit& visit, std::string_view field) {
  const std::string_view text = visit.request.field(field);
  if (text.empty()) return std::nullopt;
  const std::optional<long long> count = parse_integer(text);
  if (!count) throw Refusal(400, "The form is damaged. Reload its page, and try again.");
  return Instant(Instant::duration(*count));
}

std::string team_name(const ContestView& contest, std::string_view id) {
  if (const Team* team = contest.team(id)) return team->shown_name();
  return id.empty() ? "The jury" : std::string(id);
}

std::vector<const Team*> teams_by_name(const ContestView& contest) {
  std::vector<const Team*> teams;
  for (const Team& team : contest.participants().teams) teams.push_back(&team);
  std::ranges::stable_sort(teams, {}, &Team::shown_name);
  return teams;
}

std::string problem_title(const ContestProblem& problem) {
  return problem.label + ": " + problem.name;
}

}  // namespace jury
}  // namespace judge::server
