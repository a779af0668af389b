// One reader's way through the event feed.
#pragma once

#include "server/api/collections.hpp"
#include "server/api/timeline.hpp"

namespace judge::server::api {

/// About as much as is made at a time of a long answer.
inline constexpr Bytes usual_piece = kib(64);

class EventFeed {
 public:
  /// From the beginning if the token is empty. Throws Refusal if it is not, or no longer, valid.
  EventFeed(Source source, std::string_view since_token);

  /// The next events' lines.
  std::string read();
  /// It has given all that its view has.
  bool is_up_to_date() const { return next_ == entries_.size(); }
  /// Once it is up to date, goes on with a later view. Returns false if no events lead there from
  /// what has been given.
  bool catch_up(ContestView later);

  const Source& source() const { return source_; }

 private:
  struct Event;

  std::vector<Event> events_of(const Entry& entry);
  std::vector<Event> verdict_events(const Entry& entry) const;
  void line_up();

  Source source_;
  Place given_;
  std::vector<Entry> entries_;
  std::size_t next_ = 0;
  /// The view's, once an entry has needed them.
  std::vector<ShownClarification> clarifications_;
  /// As they were last given, by id. They come up after every event, and seldom change.
  std::map<std::string, std::string> awards_;
};

}  // namespace judge::server::api
