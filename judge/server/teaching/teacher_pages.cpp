#include "server/teaching/teacher_pages.hpp"

#include "server/teaching/teaching.hpp"
#include "server/web/responses.hpp"

namespace judge::server {
namespace {

template <http::Response (*answer)(const Visit&)>
http::Response in_class(const Visit& visit) {
  if (!visit.site.is_for_class()) throw Refusal(404, "There is no such page.");
  return answer(visit);
}

// A page makes do with the problem as it last opened, but marks that leave the server must follow
// a deadline or points that were edited a moment ago.
template <http::Response (*answer)(const Visit&)>
http::Response by_present_files(const Visit& visit) {
  Visit present = visit;
  try {
    present.opening = {visit.site.catalogue.open(visit.problem)};
  } catch (const Error& fault) {
    throw Refusal(409, fmt::format("There are no marks while the problem cannot be opened.\n{}",
                                   fault.what()));
  }
  return answer(present);
}

}  // namespace

std::vector<Route> teaching_routes() {
  using enum Workload;
  constexpr Subject own = Subject::teachers_own;
  // Well above the longest comment, so that one too long comes back to be shortened.
  constexpr Bytes form = mib(1);
  return {
      {"GET", "/backup", own, in_class<backup_download>, report},
      {"GET", "/students", own, in_class<students_page>},
      {"GET", "/students/{student}/password", own, in_class<password_reset_page>},
      // On the thread for passwords, or a sign-in with the old one could outlast it.
      {"POST", "/students/{student}/password", own, in_class<reset_password>, password},
      {"GET", "/class/{problem}", own, in_class<class_page>, page, true},
      {"POST", "/class/{problem}/release", own, in_class<set_release>, write},
      {"POST", "/class/{problem}/rejudge", own, in_class<rejudge_class>, report},
      {"GET", "/class/{problem}/students/{student}", own, in_class<student_page>, page, true},
      {"POST", "/class/{problem}/students/{student}", own, in_class<save_terms>, write, true, form},
      {"GET", "/class/{problem}/report", own, in_class<by_present_files<class_report>>, report},
      {"GET", "/class/{problem}/stamp", own, in_class<report_stamp>, page, true},
      {"GET", "/class/{problem}/grades.csv", own, in_class<by_present_files<grades_download>>,
       report},
      {"GET", "/class/{problem}/gradebook.csv", own, in_class<by_present_files<gradebook_download>>,
       report},
      {"POST", "/class/{problem}/gradebook.csv", own,
       in_class<by_present_files<gradebook_download>>, report, false, mib(8)},
      {"POST", "/submissions/{submission}", own, in_class<save_marking>, write, true, form},
      {"POST", "/submissions/{submission}/rejudge", own, in_class<rejudge_submission>, report},
  };
}

Counting counting_of(const Visit& visit) {
  const std::string_view asked = visit.request.field("count");
  if (asked == to_string(Counting::best)) return Counting::best;
  if (asked.empty() || asked == to_string(Counting::last)) return Counting::last;
  throw Refusal(400, "The attempt that counts is either \"last\" or \"best\".");
}

std::string_view to_string(Counting counting) {
  return counting == Counting::best ? "best" : "last";
}

std::string_view query_for(Counting counting) {
  return counting == Counting::best ? "?count=best" : "";
}

std::string class_path(std::string_view problem) {
  return "/class/" + http::percent_encoded(problem);
}

std::string student_path(std::string_view problem, AccountId student) {
  return fmt::format("{}/students/{}", class_path(problem), student);
}

std::string login_beside_name(const Account& account) {
  return account.login == account.name ? "" : account.login;
}

std::vector<Standing> standings_for(const Visit& visit) {
  return standings_in(visit.site.database, visit.open_problem().classroom(), visit.problem,
                      counting_of(visit));
}

http::Response teachers_page(const Visit& visit, std::string title, std::string body,
                             unsigned status) {
  return page_response(visit, {std::move(title), std::move(body), {"teaching.css"}, false, status});
}

}  // namespace judge::server
