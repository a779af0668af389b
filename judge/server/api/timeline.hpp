// The order of the event feed. No log is kept: the order is a function of the view, in which each
// thing stands at the instant when that viewer could first see it. A later view only adds to the
// end, so a place in the order means the same after a restart.
//
// What can change, such as a team, stands first where others need it and again where it last
// changed, both times with its present value. The awards follow whatever came last.
#pragma once

#include <compare>

#include "server/contest/contest_view.hpp"

namespace judge::server::api {

/// At one instant they come in this order, each after what it may refer to.
enum class Topic {
  contest,
  judgement_types,
  languages,
  problems,
  groups,
  organizations,
  teams,
  accounts,
  team_change,
  state,
  submission,
  verdict,
  clarification,
  awards,
  end_of_updates,
};

/// Stands for one or more events.
struct Entry {
  /// The clock's zero for what is there from the beginning.
  Instant instant;
  Topic topic = Topic::contest;
  /// The id of the submission or the clarification, or the team's place among the teams.
  std::int64_t number = 0;

  auto operator<=>(const Entry&) const = default;
};

/// Of one event.
struct Place {
  Entry entry;
  /// Among its entry's events, from 1.
  std::size_t event = 0;
};

/// In order, from `first` on.
std::vector<Entry> timeline_from(const ContestView& contest, const Entry& first);

/// Which of the submission's judgements counted for the viewer at that instant, if any did.
std::optional<std::size_t> judgement_at(const ShownSubmission& submission, Instant instant);

/// Each token names what its reader has been told and no later event could take back: the contest's
/// files, its start, and that the results are final.
std::string token_of(const ContestView& contest, const Place& place);
/// Nothing if it is malformed, or if one of those has changed since.
std::optional<Place> place_of(const ContestView& contest, std::string_view token);

}  // namespace judge::server::api
