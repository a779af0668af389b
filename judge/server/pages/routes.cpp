#include "server/api/api.hpp"
#include "server/jury/jury.hpp"
#include "server/pages/pages.hpp"
#include "server/teaching/teaching.hpp"
#include "server/team/team.hpp"
#include "server/web/uploads.hpp"

namespace judge::server {

namespace {

std::vector<Route> common_routes() {
  using enum Subject;
  using enum Workload;
  return {
      {"GET", "/assets/{any}", entrance, asset},
      {"GET", "/assets/fonts/{any}", entrance, asset},
      {"GET", "/sign-in", entrance, sign_in_page},
      {"POST", "/sign-in", entrance, sign_in, password, false, kib(8)},
      {"GET", "/enter", entrance, enter_by_key, password},
      {"POST", "/sign-out", own_account, sign_out, write},
      {"GET", "/problems/{problem}/statement", problem, statement_pdf, page, true},
      {"GET", "/problems/{problem}/files", problem, starting_files, write, true},
      {"GET", "/submissions/{submission}/files", submission, sent_files, write},
  };
}

std::vector<Route> learning_routes() {
  using enum Subject;
  using enum Workload;
  return {
      {"GET", "/password", own_account, password_page},
      {"POST", "/password", own_account, change_password, password},
      {"GET", "/", own_account, home_page},
      {"GET", "/history", own_account, history_page},
      {"GET", "/problems/{problem}", problem, problem_page, page, true},
      {"POST", "/problems/{problem}/submit", handing_in, hand_in, write, false, largest_upload},
      // A program could print the files that the problem lays over it.
      {"POST", "/problems/{problem}/try", teachers_own, try_input, write, false, largest_upload},
      {"GET", "/submissions/{submission}", submission, submission_page, page, true},
  };
}

}  // namespace

std::vector<Route> routes_for(Mode mode) {
  std::vector<Route> routes = common_routes();
  const auto add = [&](const std::vector<Route>& more) {
    routes.insert(routes.end(), more.begin(), more.end());
  };
  if (mode != Mode::contest) {
    add(learning_routes());
    add(teaching_routes());
  }
  if (mode == Mode::contest) {
    add(team_routes());
    add(jury_routes());
    add(api_routes());
  }
  return routes;
}

}  // namespace judge::server
