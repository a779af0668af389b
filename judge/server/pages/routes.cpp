#include "server/pages/pages.hpp"
#include "server/teaching/teaching.hpp"

namespace judge::server {

std::vector<Route> all_routes() {
  using enum Subject;
  using enum Workload;
  constexpr Bytes upload = mib(8);
  std::vector<Route> routes{
      {"GET", "/assets/{any}", entrance, asset},
      {"GET", "/assets/fonts/{any}", entrance, asset},
      {"GET", "/sign-in", entrance, sign_in_page},
      {"POST", "/sign-in", entrance, sign_in, password, false, kib(8)},
      {"GET", "/enter", entrance, enter_by_key, password},
      {"POST", "/sign-out", own_account, sign_out, write},
      {"GET", "/password", own_account, password_page},
      {"POST", "/password", own_account, change_password, password},
      {"GET", "/", own_account, home_page},
      {"GET", "/history", own_account, history_page},
      {"GET", "/problems/{problem}", problem, problem_page, page, true},
      {"GET", "/problems/{problem}/statement", problem, statement_pdf, page, true},
      {"GET", "/problems/{problem}/files", problem, starting_files, write, true},
      {"POST", "/problems/{problem}/submit", problem, hand_in, write, false, upload},
      // A program could print the files that the problem lays over it.
      {"POST", "/problems/{problem}/try", teachers_own, try_input, write, false, upload},
      {"GET", "/submissions/{submission}", submission, submission_page, page, true},
      {"GET", "/submissions/{submission}/files", submission, sent_files, write},
  };
  for (const Route& route : teaching_routes()) routes.push_back(route);
  return routes;
}

}  // namespace judge::server
