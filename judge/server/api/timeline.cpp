#include "server/api/timeline.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "server/api/collections.hpp"

namespace judge::server::api {
namespace {

constexpr Instant beginning{};

Instant shown_at(const ShownSubmission& submission, const ContestJudgement& judgement) {
  return std::max(submission.judged_shown_since, judgement.changed);
}

using Add = std::function<void(std::optional<Instant>, Topic, std::int64_t)>;

void add_setting(const ContestView& view, const Add& add) {
  using enum Topic;
  const Schedule& schedule = view.schedule();
  for (const Topic topic :
       {contest, judgement_types, languages, groups, organizations, teams, accounts, state}) {
    add(beginning, topic, 0);
  }
  add(view.times_changed(), contest, 0);
  add(schedule.thawed, contest, 0);
  // The times' change may have taken an end back.
  for (const std::optional<Instant> instant :
       {schedule.times.start, schedule.freeze_start(), schedule.end(), schedule.thawed,
        schedule.finalized, std::optional(view.times_changed())}) {
    add(instant, state, 0);
  }
  if (!view.problems().empty()) {
    const Instant shown = view.is_jury() ? beginning : schedule.times.start.value();
    add(shown, problems, 0);
    add(std::max(shown, view.facts_changed()), problems, 0);
  }
  for (std::int64_t place = 0; const Team& team : view.participants().teams) {
    const Instant changed = view.team_changed(team.id);
    if (changed > view.setup_changed()) add(changed, team_change, place);
    ++place;
  }
}

void add_activity(const ContestView& contest, const Add& add) {
  for (const ShownSubmission& one : contest.submissions()) {
    if (!one.counts) continue;
    add(one.shown_since, Topic::submission, one.id);
    for (const ContestJudgement& judgement : one.judgements)
      add(shown_at(one, judgement), Topic::verdict, one.id);
  }
  for (const ShownClarification& one : listed_clarifications(contest)) {
    add(one.shown_since, Topic::clarification, one.id);
    // Its contest time moves with the start.
    if (!contest.schedule().has_started(one.changed))
      add(std::max(one.shown_since, contest.times_changed()), Topic::clarification, one.id);
  }
}

}  // namespace

std::vector<Entry> timeline_from(const ContestView& contest, const Entry& first) {
  std::vector<Entry> entries;
  Instant latest = beginning;
  const Add add = [&](std::optional<Instant> instant, Topic topic, std::int64_t number) {
    if (!instant || *instant > contest.horizon()) return;
    latest = std::max(latest, *instant);
    if (const Entry entry{*instant, topic, number}; entry >= first) entries.push_back(entry);
  };
  add_setting(contest, add);
  add_activity(contest, add);
  add(latest, Topic::awards, 0);
  if (end_of_updates(contest)) add(latest, Topic::end_of_updates, 0);
  std::ranges::sort(entries);
  entries.erase(std::ranges::unique(entries).begin(), entries.end());
  return entries;
}

std::optional<std::size_t> judgement_at(const ShownSubmission& submission, Instant instant) {
  const auto shown = std::ranges::count_if(
      submission.judgements, [&](const auto& one) { return shown_at(submission, one) <= instant; });
  return shown > 0 ? std::optional<std::size_t>(shown - 1) : std::nullopt;
}

std::string token_of(const ContestView& contest, const Place& place) {
  const auto ticks = [](Instant instant) -> std::uint64_t {
    return instant.time_since_epoch().count();
  };
  const auto if_told = [&](std::optional<Instant> instant) {
    return instant && *instant <= place.entry.instant ? ticks(*instant) : 0;
  };
  const Schedule& schedule = contest.schedule();
  const std::uint64_t told =
      ticks(contest.setup_changed()) + if_told(schedule.times.start) + if_told(schedule.finalized);
  return fmt::format("{}-{}-{}-{}-{:x}", ticks(place.entry.instant),
                     static_cast<int>(place.entry.topic), place.entry.number, place.event, told);
}

std::optional<Place> place_of(const ContestView& contest, std::string_view token) {
  const std::vector<std::string_view> parts = split(token, '-');
  const auto number = [&](std::size_t at) {
    return at < parts.size() ? parse_integer(parts[at]).value_or(0) : 0;
  };
  const Place place{
      {Instant(Instant::duration(number(0))), static_cast<Topic>(number(1)), number(2)},
      static_cast<std::size_t>(number(3))};
  if (place.entry.instant > contest.horizon() || token_of(contest, place) != token)
    return std::nullopt;
  return place;
}

}  // namespace judge::server::api
