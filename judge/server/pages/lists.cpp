// The list of problems, and of one's own submissions.
#include <algorithm>
#include <nlohmann/json.hpp>

#include "server/pages/pages.hpp"
#include "server/pages/terms.hpp"
#include "server/state/decisions.hpp"
#include "server/teaching/teaching.hpp"
#include "server/web/attempts.hpp"
#include "server/web/responses.hpp"

namespace judge::server {
namespace {

// Alone, a problem stays solved. A student sees the last attempt, since that may be what counts.
Json standing_view(std::span<const Submission> own, bool is_for_class) {
  if (own.empty()) return {};
  const auto solution = std::ranges::find_if(own, &Submission::is_solution);
  const bool is_solved = !is_for_class && solution != own.end();
  const Submission& shown = is_solved ? *solution : own.back();
  return {
      {"path", submission_path(shown.id)},
      {"tests", tests_figure(shown)},
      {"badge", is_solved ? Json{{"letter", "A"}, {"verdict", "Solved"}} : outcome_view(shown)}};
}

}  // namespace

http::Response home_page(const Visit& visit) {
  static const HtmlTemplate list(
#include "server/pages/embedded/home.html.inc"
      , site_partials());
  Site& site = visit.site;
  if (site.is_for_class() && visit.may_see(Subject::teachers_own)) return teachers_home_page(visit);
  const std::vector<Submission> all = submissions_by(site.database, visit.account.id);
  Json rows = Json::array();
  std::size_t solved = 0;
  for (const std::string& name : site.catalogue.names()) {
    if (!visit.may_see(Subject::problem) && !is_released(site.database, name)) continue;
    // A deadline may have been moved.
    if (site.is_for_class()) site.catalogue.latest(name);
    const std::vector<Submission> own = only_to(name, all);
    solved += std::ranges::any_of(own, &Submission::is_solution) ? 1 : 0;
    rows.push_back({{"path", problem_path(name)},
                    {"title", site.catalogue.listing(name).title},
                    {"terms", terms_view(visit, name, own)},
                    {"latest", standing_view(own, site.is_for_class())}});
  }
  const Json view{{"solved", solved},
                  {"count", rows.size()},
                  {"rows", rows},
                  {"is_live", std::ranges::any_of(all, &Submission::is_queued)}};
  return page_response(visit, {"Problems", render_for(visit, list, view)});
}

http::Response history_page(const Visit& visit) {
  static const HtmlTemplate history(
      R"(<h1>History</h1><section><div id="live"{{#is_live}} data-since="{{version}}"{{/is_live}}>)"
      "{{#attempts}}{{>attempts}}{{/attempts}}"
      "{{^attempts}}<p>You have handed in nothing yet.</p>{{/attempts}}</div></section>",
      site_partials({attempts_partial()}));
  const std::vector<Submission> all = submissions_by(visit.site.database, visit.account.id);
  const Json view{{"attempts", attempts_view(all, &visit.site)},
                  {"is_live", std::ranges::any_of(all, &Submission::is_queued)}};
  return page_response(visit, {"History", render_for(visit, history, view)});
}

}  // namespace judge::server
