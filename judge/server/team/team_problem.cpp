#include <nlohmann/json.hpp>

#include "server/pages/statement_view.hpp"
#include "server/queue/starting_files.hpp"
#include "server/team/team_pages.hpp"
#include "server/web/contest_news.hpp"
#include "server/web/responses.hpp"
#include "setting/export/handout/sample_files.hpp"

namespace judge::server {
namespace {

const ContestProblem& visited_problem(const Visit& visit) {
  const ContestProblem* problem = visit.contest->problem(visit.problem);
  if (problem == nullptr) throw Refusal(404, "There is no such page.");
  return *problem;
}

std::vector<ZipEntry> sample_entries(const Visit& visit) {
  std::vector<ZipEntry> entries;
  const Problem& problem = visit.open_problem().problem();
  for (const Locations& files : {sample_texts(problem), sample_extras(problem)}) {
    for (const auto& [name, file] : files) entries.push_back({visit.problem + '/' + name, file});
  }
  return entries;
}

std::string problem_submissions_html(const Visit& visit) {
  static const HtmlTemplate part(
#include "server/team/embedded/problem_submissions.html.inc"
      , team_partials());
  return render_for_team(visit, part,
                         {{"path", problem_path(visit.problem)},
                          {"sent", own_submissions_view(*visit.contest, visit.problem)}});
}

}  // namespace

http::Response team_problem(const Visit& visit) {
  static const HtmlTemplate page(
#include "server/team/embedded/problem.html.inc"
      , team_partials());
  const ContestProblem& problem = visited_problem(visit);
  const std::string title = problem.label + ": " + problem.name;
  const bool may_submit = visit.contest->may_see(Subject::handing_in);
  const Json view{{"path", problem_path(problem.id)},
                  {"about", statement_view(visit, title)},
                  {"has_samples", visit.opening.problem && !sample_entries(visit).empty()},
                  {"work", may_submit ? submit_form_view(visit, &problem) : Json()},
                  {"submissions", may_submit ? problem_submissions_html(visit) : ""}};
  return page_response(visit, {.title = title,
                               .body = render_for_team(visit, page, view),
                               .assets = problem_assets(may_submit),
                               .is_wide = may_submit});
}

http::Response team_problem_submissions(const Visit& visit) {
  return {200, "text/html; charset=utf-8", news_html(visit) + problem_submissions_html(visit)};
}

http::Response team_samples(const Visit& visit) {
  std::vector<ZipEntry> entries = sample_entries(visit);
  if (entries.empty()) throw Refusal(404, "This problem has no samples to download.");
  return zip_download(visit, visit.problem + "-samples", std::move(entries));
}

}  // namespace judge::server
