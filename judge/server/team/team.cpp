#include "server/team/team.hpp"

#include "server/team/team_pages.hpp"
#include "server/web/contest_news.hpp"
#include "server/web/uploads.hpp"

namespace judge::server {
namespace {

constexpr std::string_view contest_style =
#include "server/team/embedded/contest.css.inc"
    ;
constexpr std::string_view contest_script =
#include "server/team/embedded/contest.js.inc"
    ;
constexpr std::string_view scoreboard_style =
#include "server/team/embedded/scoreboard.css.inc"
    ;

// For a page that has no live part. The second element is what contest.js follows.
http::Response news_alone(const Visit& visit) {
  return {200, "text/html; charset=utf-8",
          fmt::format(R"({}<div id="version" data-since="{}" data-interval="500" hidden></div>)",
                      news_html(visit), visit.version)};
}

}  // namespace

std::vector<Route> team_routes() {
  using enum Subject;
  using enum Workload;
  return {
      {"GET", "/", contest, team_home},
      {"GET", "/news", contest, news_alone},
      {.method = "GET",
       .pattern = "/scoreboard",
       .subject = contest,
       .answer = scoreboard_page,
       .follows_all_teams = true},
      {"GET", "/clarifications", contest, team_clarifications},
      {"POST", "/clarifications", own_account, team_ask, write},
      {"GET", "/problems/{problem}", problem, team_problem, page, true},
      {"GET", "/problems/{problem}/samples", problem, team_samples, write, true},
      {"GET", "/problems/{problem}/submissions", handing_in, team_problem_submissions},
      {"POST", "/problems/{problem}/submit", handing_in, team_submit, write, false, largest_upload},
      {"POST", "/submit", handing_in, team_submit, write, false, largest_upload},
      {"GET", "/submissions/{submission}", submission, team_submission},
  };
}

std::map<std::string, std::string> team_assets() {
  return {{"contest.css", std::string(contest_style)},
          {"contest.js", std::string(contest_script)},
          {"scoreboard.css", std::string(scoreboard_style)}};
}

}  // namespace judge::server
