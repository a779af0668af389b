#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "server/team/team_pages.hpp"
#include "server/web/contest_parts.hpp"
#include "server/web/responses.hpp"

namespace judge::server {
namespace {

// After a refusal, the form has what was sent.
http::Response clarifications_response(const Visit& visit, unsigned status,
                                       std::string_view fault) {
  static const HtmlTemplate page(
#include "server/team/embedded/clarifications.html.inc"
      , team_partials());
  const ContestView& contest = visit.contest.value();
  Json subjects = Json::array();
  for (const ContestProblem& problem : contest.problems()) {
    subjects.push_back(label_view(problem));
    subjects.back()["is_chosen"] = problem.id == visit.request.field("problem");
  }
  Json view{{"threads", clarifications_view(contest)},
            {"subjects", std::move(subjects)},
            {"seen", contest.horizon().time_since_epoch().count()},
            {"longest", longest_clarification.count},
            {"question", fault.empty() ? "" : visit.request.field("text")},
            {"fault", fault}};
  return page_response(visit, {.title = "Clarifications",
                               .body = render_for_team(visit, page, std::move(view)),
                               .status = status});
}

}  // namespace

http::Response team_clarifications(const Visit& visit) {
  if (visit.contest->is_jury()) return redirect("/jury/clarifications");
  return clarifications_response(visit, 200, "");
}

http::Response team_ask(const Visit& visit) {
  const Team* team = visit.contest->own_team();
  if (team == nullptr) throw Refusal(403, "Only a team can ask a question.");
  const http::Request& request = visit.request;
  const auto seen = parse_integer(request.field("seen"));
  try {
    visit.site.contest->clarify({.from = team->id,
                                 .problem = std::string(request.field("problem")),
                                 .text = std::string(request.field("text"))},
                                seen ? Instant(Instant::duration(*seen)) : Instant::max());
  } catch (const Refusal& refusal) {
    return clarifications_response(visit, refusal.status(), refusal.what());
  }
  return redirect("/clarifications");
}

}  // namespace judge::server
