#include "server/web/router.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "classroom/gradebook/row_matching.hpp"
#include "server/web/guards.hpp"
#include "server/web/responses.hpp"

namespace judge::server {
namespace {

// Proxies commonly give up after a minute.
constexpr std::chrono::seconds patience_for_news{25};
constexpr std::chrono::seconds patience_for_problem{8};
// Enough for a reload to show an edit, unless that needs new data.
constexpr std::chrono::seconds patience_for_edit{1};
// Only a login that exists can have a slow hash, so every wrong password is answered after longer
// than that takes. A slow hash for made-up logins too would let anybody hold up all signing in.
constexpr std::chrono::milliseconds delay_for_wrong_password{200};

bool fits_pattern(std::string_view pattern, const std::vector<std::string>& segments) {
  std::vector<std::string_view> parts = split(pattern, '/');
  std::erase(parts, "");
  return std::ranges::equal(parts, segments, [](std::string_view part, const std::string& segment) {
    return part.starts_with('{') || part == segment;
  });
}

http::Response response_to_refusal(const Visit& visit, unsigned status, std::string_view reason) {
  if (!is_for_api(visit)) return refusal_page(visit, status, reason);
  http::Response response{status, "application/json",
                          json_text({{"code", status}, {"message", reason}})};
  if (status == 401)
    response.headers.emplace_back("WWW-Authenticate", R"(Basic realm="judge", charset="UTF-8")");
  return response;
}

// Call it while handling an exception.
http::Response response_to_failure(const Visit& visit) {
  try {
    throw;
  } catch (const Refusal& refusal) {
    if (refusal.status() == 401 && visit.request.method == "GET" && !is_for_api(visit)) {
      const bool is_home = visit.request.segments.empty();
      return redirect("/sign-in" +
                      (is_home ? "" : "?next=" + http::percent_encoded(visit.request.target)));
    }
    return response_to_refusal(visit, refusal.status(), refusal.what());
  } catch (const StorageFault& fault) {
    log_line(fault.what());
    return response_to_refusal(
        visit, 507,
        "This was not saved, because the server's disk is full or failing. Keep "
        "your work, tell whoever runs the server, and try again.");
  } catch (const std::exception& failure) {
    log_line(failure.what());
    return response_to_refusal(
        visit, 500,
        visit.may_see(Subject::teachers_own)
            ? failure.what()
            : fmt::format("The server failed. This is not your fault; please tell {}.",
                          visit.site.staff()));
  }
}

std::vector<std::string> topics_of(const Visit& visit, const Route& route) {
  if (visit.submission && !visit.contest) return {account_topic(visit.submission->account)};
  if (visit.site.mode != Mode::alone && visit.may_see(Subject::teachers_own))
    return {std::string(class_topic)};
  std::vector topics{account_topic(visit.account.id)};
  if (route.follows_all_teams) topics.emplace_back(public_topic);
  return topics;
}

// Nothing for a request that need not take turns. A whole class may sign in from one address. An
// upload holds memory that all share, and so does not wait behind downloads.
std::optional<std::string> key_for_turns(const Visit& visit, const Route& route) {
  if (visit.account.role == Role::teacher) return std::nullopt;
  if (route.subject == Subject::entrance && route.method == "GET") return std::nullopt;
  std::string who = visit.requester();
  if (visit.account.role == Role::visitor && route.subject == Subject::entrance)
    who += ' ' + folded_cell(visit.request.field("login"));
  return fmt::format("{} {} {}", static_cast<int>(route.workload), route.method, who);
}

}  // namespace

struct Router::Exchange {
  Visit visit;
  const Route* route = nullptr;
  http::Reply send;
  bool has_awaited_news = false;
  bool has_awaited_problem = false;

  void reply(http::Response response) const { send(protected_response(std::move(response))); }
};

Router::Router(Site& site, std::vector<Route> routes) : site_(site), routes_(std::move(routes)) {}

http::Handler Router::handler() {
  return {[this](const http::Request& request) { return admit(request); },
          [this](http::Request request, http::Reply reply) {
            handle(std::move(request), std::move(reply));
          },
          [this](const http::Request& request, unsigned status, std::string_view reason) {
            const char* advice =
                status == 413 ? " Nothing was saved. Leave out compiled files, libraries and data."
                              : "";
            return protected_response(
                response_to_refusal({.site = site_, .request = {.segments = request.segments}},
                                    status, std::string(reason) + advice));
          }};
}

const Route& Router::route_for(const http::Request& request) const {
  bool has_path = false;
  for (const Route& route : routes_) {
    if (!fits_pattern(route.pattern, request.segments)) continue;
    if (route.method == request.method) return route;
    has_path = true;
  }
  if (has_path) throw Refusal(405, "This address takes another kind of request.");
  throw Refusal(404, "There is no such page.");
}

std::variant<http::Response, Bytes> Router::admit(const http::Request& request) {
  Visit visit{.site = site_, .request = request};
  try {
    const Route& route = route_for(request);
    identify(visit, route);
    if (route.subject != Subject::entrance) {
      const std::string who = visit.requester();
      if (!requests_.allows(who))
        throw Refusal(429, "You have made too many requests. Wait a few seconds, and try again.");
      requests_.count(who);
    }
    return route.method == "GET" ? Bytes() : route.largest_body;
  } catch (const std::exception&) {
    return protected_response(response_to_failure(visit));
  }
}

void Router::handle(http::Request request, http::Reply reply) {
  const Route& route = route_for(request);
  Visit visit{site_, std::move(request), std::chrono::system_clock::now()};
  schedule(std::make_shared<Exchange>(Exchange{std::move(visit), &route, std::move(reply)}));
}

void Router::schedule(const std::shared_ptr<Exchange>& exchange, RequestTurns::Turn turn) {
  http::WorkQueue& workers = workers_.at(static_cast<std::size_t>(exchange->route->workload));
  const bool is_taken = workers.post([this, &workers, exchange, own = std::move(turn)]() mutable {
    try {
      answer_or_wait(exchange, own);
    } catch (const std::exception&) {
      exchange->reply(response_to_failure(exchange->visit));
    }
    // It ends behind all that is queued, or that person's next request would find the turn free.
    if (own) workers.post([ending = std::move(own)] {});
  });
  if (is_taken) return;
  const Visit unknown{.site = site_, .request = {.segments = exchange->visit.request.segments}};
  exchange->reply(response_to_refusal(
      unknown, 503, "The server is too busy, so nothing was done. Please try again."));
}

// After a wait it starts over, since the session may have ended and the submission changed.
void Router::answer_or_wait(const std::shared_ptr<Exchange>& exchange, RequestTurns::Turn& turn) {
  Visit& visit = exchange->visit;
  const Route& route = *exchange->route;
  visit.version = site_.changes.now();
  visit.account = {};
  identify(visit, route);
  authorize(visit, route);
  const auto wait = [&](std::vector<std::string> topics, Changes::Version since, auto patience) {
    site_.changes.wait(std::move(topics), since, visit.requester(), patience,
                       [this, exchange] { schedule(exchange); });
  };
  const auto since = parse_integer(visit.request.field("since"));
  if (since && route.method == "GET" && route.subject != Subject::entrance &&
      !std::exchange(exchange->has_awaited_news, true)) {
    wait(topics_of(visit, route), *since, patience_for_news);
    return;
  }
  if (route.needs_open_problem) {
    visit.opening = site_.catalogue.contains(visit.problem)
                        ? site_.catalogue.latest(visit.problem)
                        : Opening{.fault = "Its folder is no longer served."};
    const bool is_unknown = !visit.opening.problem && visit.opening.fault.empty();
    if ((is_unknown || visit.opening.is_being_checked) &&
        !std::exchange(exchange->has_awaited_problem, true)) {
      wait({problem_topic(visit.problem)}, visit.version,
           is_unknown ? patience_for_problem : patience_for_edit);
      return;
    }
    if (is_unknown) {
      exchange->reply(patience_page(visit));
      return;
    }
  }
  if (const auto key = key_for_turns(visit, route); key && !turn) {
    turn = turns_.take_or_wait(
        *key, [this, exchange](RequestTurns::Turn given) { schedule(exchange, std::move(given)); });
    if (!turn) return;
  }
  const auto began = Changes::Clock::now();
  http::Response response = route.answer(visit);
  if (route.workload == Workload::password && response.status == 401) {
    site_.changes.wait({}, visit.version,
                       "password of " + folded_cell(visit.request.field("login")),
                       began + delay_for_wrong_password - Changes::Clock::now(),
                       [exchange, response] { exchange->reply(response); });
    return;
  }
  if (response.stream)
    response.stream = streams_.adopt(visit.requester(), std::move(response.stream));
  exchange->reply(std::move(response));
}

}  // namespace judge::server
