// The list of students, and a new password for one.
#include <nlohmann/json.hpp>

#include "server/state/secrets.hpp"
#include "server/teaching/teacher_pages.hpp"
#include "server/web/responses.hpp"

namespace judge::server {
namespace {

Json account_view(const Account& account) {
  return {{"name", account.name},
          {"login", account.login},
          {"id", account.roster_id},
          {"path", fmt::format("/students/{}/password", account.id)}};
}

http::Response reset_response(const Visit& visit, std::string_view password) {
  static const HtmlTemplate page(
#include "server/teaching/embedded/password_reset.html.inc"
      , site_partials());
  Json view = account_view(*visit.student);
  view["password"] = password;
  return teachers_page(visit, "Reset a password", render_for(visit, page, std::move(view)));
}

}  // namespace

http::Response students_page(const Visit& visit) {
  static const HtmlTemplate page(
#include "server/teaching/embedded/students.html.inc"
      , site_partials());
  Json enrolled = Json::array();
  for (const Account& account : enrolled_students(visit.site.database))
    enrolled.push_back(account_view(account));
  Json former = Json::array();
  for (const Account& account : all_accounts(visit.site.database)) {
    if (!account.is_enrolled) former.push_back(account_view(account));
  }
  const Json view{{"count", enrolled.size()},
                  {"enrolled", enrolled},
                  {"has_former", !former.empty()},
                  {"former", former}};
  return teachers_page(visit, "Students", render_for(visit, page, view));
}

http::Response password_reset_page(const Visit& visit) { return reset_response(visit, ""); }

http::Response reset_password(const Visit& visit) {
  const NewPassword password = random_password();
  set_password(visit.site.database, visit.student->id, password.hash);
  // Their pages that wait for news then find that they are signed out.
  visit.site.changes.announce(account_topic(visit.student->id));
  return reset_response(visit, password.text);
}

}  // namespace judge::server
