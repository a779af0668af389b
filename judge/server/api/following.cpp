// The event feed as an answer: up to now, or for as long as the contest goes on.
#include "server/api/endpoints.hpp"
#include "server/api/event_feed.hpp"
#include "server/web/responses.hpp"

namespace judge::server::api {
namespace {

// The standard allows two minutes of silence, but proxies commonly give up after one.
constexpr std::chrono::seconds longest_silence{25};

http::Stream up_to_now(Source source, std::string_view since_token) {
  const auto feed = std::make_shared<EventFeed>(std::move(source), since_token);
  return [feed](const http::Deliver& deliver) {
    using enum http::Piece::Then;
    deliver({feed->read(), feed->is_up_to_date() ? end : more});
  };
}

class Follower {
 public:
  Follower(const Visit& visit, std::string_view since_token)
      : site_(visit.site),
        feed_({named_contest(visit), site_.database, visit.account}, since_token),
        version_(visit.version),
        waiter_("feed " + visit.requester()) {}

  void make_piece(const http::Deliver& deliver) {
    using enum http::Piece::Then;
    const bool has_waited = std::exchange(is_waiting_, false);
    if (!is_still_admitted() || (has_waited && !look_again())) return deliver({"", end});
    std::string lines = feed_.read();
    if (feed_.is_up_to_date() && end_of_updates(feed_.source().contest))
      return deliver({std::move(lines), end});

    const auto now = Changes::Clock::now();
    if (lines.empty() && now >= speak_by_) lines = "\n";
    if (!lines.empty()) {
      speak_by_ = now + longest_silence;
      return deliver({std::move(lines)});
    }
    // After a piece with nothing in it, the connection asks again.
    is_waiting_ = true;
    site_.changes.wait(topics(), version_, waiter_, speak_by_ - now, [deliver] { deliver({}); });
  }

 private:
  const Account& account() const { return feed_.source().account; }

  bool is_still_admitted() const {
    if (account().role == Role::visitor) return true;
    const std::optional<Account> stored = find_account(site_.database, account().id);
    return stored && stored->is_enrolled && stored->role == account().role &&
           stored->password_hash == account().password_hash;
  }

  bool look_again() {
    version_ = site_.changes.now();
    return feed_.catch_up(site_.contest->view_for(account()));
  }

  std::vector<std::string> topics() const {
    if (feed_.source().contest.is_jury()) return {std::string(class_topic)};
    return {std::string(public_topic), account_topic(account().id)};
  }

  Site& site_;
  EventFeed feed_;
  /// From before the feed's view was taken.
  Changes::Version version_;
  std::string waiter_;
  bool is_waiting_ = false;
  Changes::Clock::time_point speak_by_ = Changes::Clock::now() + longest_silence;
};

}  // namespace

http::Response get_event_feed(const Visit& visit) {
  // The header keeps nginx from holding events back.
  http::Response response{.media_type = "application/x-ndjson",
                          .headers = {{"X-Accel-Buffering", "no"}}};
  const std::string_view token = visit.request.field("since_token");
  const std::string_view streams = visit.request.field("stream");
  if (streams == "false" || streams == "0") {
    response.stream = up_to_now({named_contest(visit), visit.site.database, visit.account}, token);
  } else {
    response.stream =
        std::bind_front(&Follower::make_piece, std::make_shared<Follower>(visit, token));
  }
  return response;
}

// It may be published, so it names no account.
http::Response save_event_feed(const Visit& visit) {
  http::Response response = download("event-feed.ndjson", "");
  response.stream = up_to_now({*visit.contest, visit.site.database, {}}, "");
  return response;
}

}  // namespace judge::server::api
