#include "server/team/team.hpp"

#include "server/web/contest_news.hpp"
#include "server/web/contest_submit.hpp"
#include "server/web/responses.hpp"
#include "server/web/uploads.hpp"

namespace judge::server {
namespace {

constexpr std::string_view contest_style =
#include "server/team/embedded/contest.css.inc"
    ;
constexpr std::string_view contest_script =
#include "server/team/embedded/contest.js.inc"
    ;

http::Response news(const Visit& visit) {
  return {200, "text/html; charset=utf-8",
          fmt::format(R"({}<div id="version" data-since="{}" data-interval="500" hidden></div>)",
                      news_html(visit), visit.version)};
}

http::Response contest_home(const Visit& visit) {
  if (visit.contest->is_jury()) return redirect("/jury");
  return page_response(visit, {.title = "Home"});
}

http::Response submit_program(const Visit& visit) {
  const http::Request& request = visit.request;
  return redirect(submission_path(submit_to_contest(
      visit, {visit.problem, files_in(request), std::string(request.field("language")),
              std::string(request.field("entry_point"))})));
}

}  // namespace

std::vector<Route> team_routes() {
  using enum Subject;
  using enum Workload;
  return {
      {"GET", "/", contest, contest_home},
      {"GET", "/news", contest, news},
      {"POST", "/problems/{problem}/submit", handing_in, submit_program, write, false,
       largest_upload},
  };
}

std::map<std::string, std::string> team_assets() {
  return {{"contest.css", std::string(contest_style)}, {"contest.js", std::string(contest_script)}};
}

}  // namespace judge::server
