#include "server/web/guards.hpp"

#include <algorithm>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "server/state/decisions.hpp"
#include "server/state/secrets.hpp"
#include "server/web/passwords.hpp"

namespace judge::server {
namespace {

[[noreturn]] void refuse_as_missing() { throw Refusal(404, "There is no such page."); }

void find_named(Visit& visit, std::string_view placeholder, const std::string& segment) {
  Database& database = visit.site.database;
  const std::int64_t number = parse_integer(segment).value_or(0);
  if (placeholder == "{problem}") {
    if (!visit.site.catalogue.contains(segment)) refuse_as_missing();
    visit.problem = segment;
  } else if (placeholder == "{submission}") {
    visit.submission = find_submission(database, number);
    if (!visit.submission) refuse_as_missing();
    visit.problem = visit.submission->problem;
    visit.student = find_account(database, visit.submission->account);
  } else if (placeholder == "{student}") {
    visit.student = find_account(database, number);
    if (!visit.student || visit.student->role != Role::student) refuse_as_missing();
  }
}

bool is_granted(const Visit& visit, Subject subject) {
  if (visit.contest) {
    const auto shown = visit.contest->submission(visit.submission ? visit.submission->id : 0);
    if (visit.submission && !shown) return false;
    return visit.contest->may_see(subject, shown ? shown->team : "");
  }
  const Grant grant = grant_for(subject, visit.account.role);
  if (grant == Grant::once_released) return is_released(visit.site.database, visit.problem);
  if (grant == Grant::if_own) return visit.submission.value().account == visit.account.id;
  return grant == Grant::yes;
}

}  // namespace

const OpenProblem& Visit::open_problem() const {
  if (opening.problem) return *opening.problem;
  throw Refusal(503,
                may_see(Subject::teachers_own)
                    ? "This problem cannot be opened. " + opening.fault
                    : fmt::format("This problem cannot be opened at the moment. Please tell {}.",
                                  site.staff()));
}

std::string Visit::requester() const {
  return account.role == Role::visitor ? site.address.client_of(request)
                                       : std::to_string(account.id);
}

bool is_for_api(const Visit& visit) {
  const std::vector<std::string>& segments = visit.request.segments;
  return visit.site.contest != nullptr && !segments.empty() && segments.front() == "api";
}

void identify(Visit& visit, const Route& route) {
  const Address& address = visit.site.address;
  if (!address.is_for_us(visit.request)) {
    throw Refusal(421,
                  "The server does not go by this name. Open the address that it printed, or start "
                  "it with --url and this address.");
  }
  if (route.method != "GET" && address.is_cross_site(visit.request))
    throw Refusal(403, "The request came from another site's page, so nothing was done.");
  const std::string_view session = visit.request.cookie(address.cookie_name());
  if (is_for_api(visit)) {
    visit.account = account_by_basic_authentication(visit).value_or(Account());
  } else if (auto account = account_of_session(visit.site.database, session)) {
    visit.account = std::move(*account);
    visit.form_token = Key("form 1").add("session", session).digest();
  }
  if (visit.site.contest != nullptr) visit.contest = visit.site.contest->view_for(visit.account);
  const Grant grant = grant_for(route.subject, visit.account.role);
  const bool is_private =
      grant == Grant::once_public && !(visit.contest && visit.contest->rules().is_public);
  if (grant != Grant::no && !is_private) return;
  if (visit.account.role != Role::visitor)
    throw Refusal(403, visit.contest ? "This is for the jury." : "This page is for the teacher.");
  throw Refusal(401, "You are not signed in, so nothing was done. Sign in, and try again.");
}

void authorize(Visit& visit, const Route& route) {
  if (route.method != "GET" && route.subject != Subject::entrance && !is_for_api(visit) &&
      !are_same_secret(visit.request.field("token"), visit.form_token)) {
    throw Refusal(403, "The page is out of date, so nothing was done. Reload it, and try again.");
  }
  const std::vector<std::string_view> parts = split(route.pattern.substr(1), '/');
  for (std::size_t i = 0; i < visit.request.segments.size(); ++i)
    find_named(visit, parts.at(i), visit.request.segments[i]);
  if (!is_granted(visit, route.subject)) refuse_as_missing();
}

http::Response protected_response(http::Response response) {
  const auto add = [&](std::string_view name, std::string_view value) {
    if (std::ranges::count(response.headers, name, [](const auto& one) { return one.first; }) == 0)
      response.headers.emplace_back(name, value);
  };
  add("Content-Security-Policy",
      std::string(content_policy) + "; script-src 'self'; style-src 'self'");
  add("Cache-Control", "no-store");
  add("X-Content-Type-Options", "nosniff");
  add("Referrer-Policy", "same-origin");
  add("Cross-Origin-Resource-Policy", "same-origin");
  return response;
}

}  // namespace judge::server
