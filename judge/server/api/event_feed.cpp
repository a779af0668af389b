#include "server/api/event_feed.hpp"

#include <algorithm>

#include "server/http/refusal.hpp"

namespace judge::server::api {

struct EventFeed::Event {
  Event(std::string_view its_type, Json object)
      : type(its_type),
        id(type == "contest" || type == "state" ? "null" : text_of(object.at("id"))),
        data(text_of(std::move(object))) {}

  std::string_view type;
  /// Both are JSON.
  std::string id;
  std::string data;
};

EventFeed::EventFeed(Source source, std::string_view since_token) : source_(std::move(source)) {
  if (!since_token.empty()) {
    const std::optional<Place> place = place_of(source_.contest, since_token);
    if (!place) {
      throw http::Refusal(400,
                          "The token is not valid, or the contest has since been changed or "
                          "reopened. Read the feed from its beginning, without since_token.");
    }
    given_ = *place;
  }
  line_up();
}

void EventFeed::line_up() {
  entries_ = timeline_from(source_.contest, given_.entry);
  next_ = 0;
  clarifications_.clear();
}

bool EventFeed::catch_up(ContestView later) {
  if (token_of(later, given_) != token_of(source_.contest, given_)) return false;
  source_.contest = std::move(later);
  line_up();
  if (!is_up_to_date() && entries_.front() == given_.entry) ++next_;
  return true;
}

std::string EventFeed::read() {
  std::string lines;
  while (!is_up_to_date() && lines.size() < usual_piece.count) {
    const Entry& entry = entries_[next_++];
    const std::size_t given = entry == given_.entry ? given_.event : 0;
    given_ = {entry, 0};
    for (const Event& event : events_of(entry)) {
      if (++given_.event <= given) continue;
      if (entry.topic == Topic::awards &&
          std::exchange(awards_[event.id], event.data) == event.data)
        continue;
      lines += fmt::format(R"({{"type":"{}","id":{},"data":{},"token":"{}"}})", event.type,
                           event.id, event.data, token_of(source_.contest, given_));
      lines += '\n';
    }
  }
  return lines;
}

std::vector<EventFeed::Event> EventFeed::events_of(const Entry& entry) {
  const ContestView& contest = source_.contest;
  const auto all = [&](std::string_view type) {
    std::vector<Event> events;
    const Listing listing = collection(type).list(source_, std::nullopt);
    for (std::size_t part = 0; part < listing.parts; ++part) {
      for (Json& object : listing.objects_in(part)) events.emplace_back(type, std::move(object));
    }
    return events;
  };
  switch (entry.topic) {
    case Topic::contest:
      return {Event("contest", contest_object(contest))};
    case Topic::judgement_types:
      return all("judgement-types");
    case Topic::languages:
      return all("languages");
    case Topic::problems:
      return all("problems");
    case Topic::groups:
      return all("groups");
    case Topic::organizations:
      return all("organizations");
    case Topic::teams:
      return all("teams");
    case Topic::accounts:
      return all("accounts");
    case Topic::team_change:
      return {Event("teams", team_object(contest, contest.participants().teams.at(entry.number)))};
    case Topic::state:
      return {Event("state", state_object_at(contest, entry.instant))};
    case Topic::submission:
      return {Event("submissions",
                    submission_object(contest, contest.submission(entry.number).value()))};
    case Topic::verdict:
      return verdict_events(entry);
    case Topic::clarification: {
      if (clarifications_.empty()) clarifications_ = listed_clarifications(contest);
      const auto one =
          std::ranges::lower_bound(clarifications_, entry.number, {}, &Clarification::id);
      return {Event("clarifications", clarification_object(contest, *one))};
    }
    case Topic::awards:
      return all("awards");
    case Topic::end_of_updates:
      return {Event("state", state_object(contest))};
  }
  return {};
}

// A verdict that is replaced is deleted first, so that no reader ever has two for a submission.
std::vector<EventFeed::Event> EventFeed::verdict_events(const Entry& entry) const {
  const ShownSubmission submission = source_.contest.submission(entry.number).value();
  std::vector<Event> events;
  const auto add = [&](std::size_t judgement) {
    events.emplace_back("judgements", judgement_object(source_.contest, submission, judgement));
    for (Json& run : run_objects(source_, submission, judgement))
      events.emplace_back("runs", std::move(run));
  };
  if (const auto replaced = judgement_at(submission, entry.instant - Instant::duration(1))) {
    add(*replaced);
    std::ranges::reverse(events);
    for (Event& event : events) event.data = "null";
  }
  add(judgement_at(submission, entry.instant).value());
  return events;
}

}  // namespace judge::server::api
