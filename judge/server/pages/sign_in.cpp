#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "classroom/gradebook/row_matching.hpp"
#include "server/pages/pages.hpp"
#include "server/state/accounts.hpp"
#include "server/state/secrets.hpp"
#include "server/web/passwords.hpp"
#include "server/web/responses.hpp"

namespace judge::server {
namespace {

constexpr std::size_t shortest_password = 10;

// Lax lets a link from a course's page arrive signed in. Forms have their token.
http::Response with_cookie(const Site& site, std::string_view token, std::string location) {
  http::Response response = redirect(std::move(location));
  // With no age it ends with the browser, as it should on a shared computer.
  response.headers.emplace_back(
      "Set-Cookie",
      fmt::format("{}={}; Path=/; HttpOnly; SameSite=Lax{}{}", site.address.cookie_name(), token,
                  token.empty() ? "; Max-Age=0" : "", site.address.is_secure() ? "; Secure" : ""));
  return response;
}

http::Response signed_in(const Site& site, AccountId account, std::string location) {
  return with_cookie(site, start_session(site.database, account), std::move(location));
}

// A browser takes "//host" and "/\host" for another site, even with a tab between the two.
std::string own_path_or_home(std::string_view path) {
  const auto is_plain = [](char c) { return c > ' ' && c < '\x7f' && c != '\\'; };
  const bool is_own =
      path.starts_with('/') && !path.starts_with("//") && std::ranges::all_of(path, is_plain);
  return std::string(is_own ? path : "/");
}

http::Response sign_in_form(const Visit& visit, unsigned status, std::string_view fault) {
  static const HtmlTemplate form(
#include "server/pages/embedded/sign_in.html.inc"
      , site_partials());
  const Json view{{"fault", fault},
                  {"login", visit.request.field("login")},
                  {"next", own_path_or_home(visit.request.field("next"))}};
  return page_response(
      visit, {.title = "Sign in", .body = render_for(visit, form, view), .status = status});
}

http::Response password_form(const Visit& visit, unsigned status, std::string_view fault) {
  static const HtmlTemplate form(
#include "server/pages/embedded/password.html.inc"
      , site_partials());
  if (!visit.site.has_passwords()) throw Refusal(404, "Alone, you need no password.");
  const Json view{{"fault", fault},
                  {"login", visit.account.login},
                  {"shortest", shortest_password},
                  {"is_changed", !visit.request.field("changed").empty()}};
  return page_response(
      visit, {.title = "Password", .body = render_for(visit, form, view), .status = status});
}

}  // namespace

http::Response sign_in_page(const Visit& visit) { return sign_in_form(visit, 200, ""); }

http::Response sign_in(const Visit& visit) try {
  const std::string login = folded_cell(visit.request.field("login"));
  const std::optional<Account> account = find_login(visit.site.database, login);
  require_password(visit, login, account, visit.request.field("password"));
  return signed_in(visit.site, account->id, own_path_or_home(visit.request.field("next")));
} catch (const Refusal& refusal) {
  return sign_in_form(visit, refusal.status(), refusal.what());
}

http::Response enter_by_key(const Visit& visit) {
  const Site& site = visit.site;
  if (site.has_passwords() || visit.account.role != Role::visitor) return redirect("/");
  if (!are_same_secret(visit.request.field("key"), site.entry_key))
    return sign_in_form(visit, 401, "This link is not, or no longer, the right one.");
  const std::optional<AccountId> learner = replaying_learner(site.database);
  return signed_in(site, learner ? *learner : teacher_account(site.database).id, "/");
}

http::Response sign_out(const Visit& visit) {
  const Site& site = visit.site;
  end_session(site.database, visit.request.cookie(site.address.cookie_name()));
  return with_cookie(site, "", "/sign-in");
}

http::Response password_page(const Visit& visit) { return password_form(visit, 200, ""); }

http::Response change_password(const Visit& visit) try {
  const http::Request& request = visit.request;
  const std::string_view password = trim(request.field("password"));
  if (password.size() < shortest_password)
    throw Refusal(400,
                  fmt::format("The new password needs {} characters or more.", shortest_password));
  if (password != trim(request.field("again"))) throw Refusal(400, "The two new passwords differ.");
  require_password(visit, visit.account.login, visit.account, request.field("present"));
  set_password(visit.site.database, visit.account.id, hash_of_password(password));
  return signed_in(visit.site, visit.account.id, "/password?changed=yes");
} catch (const Refusal& refusal) {
  return password_form(visit, refusal.status(), refusal.what());
}

}  // namespace judge::server
