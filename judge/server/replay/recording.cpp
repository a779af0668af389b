#include "server/replay/recording.hpp"

#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "server/replay/feed_objects.hpp"

namespace judge::server {
namespace {

/// With their ids.
template <typename Object>
auto in_feed_order(const FeedCollection<Object>& collection) {
  std::map<std::size_t, std::pair<std::string_view, const Object*>> by_order;
  for (const auto& [id, entry] : collection.entries) by_order[entry.order] = {id, &entry.object};
  std::vector<std::pair<std::string_view, const Object*>> all;
  all.reserve(by_order.size());
  for (const auto& [order, one] : by_order) all.push_back(one);
  return all;
}

Participants ranked_participants(const FeedObjects& feed) {
  Participants ranked;
  for (const auto& [id, one] : feed.organizations.entries)
    ranked.organizations.push_back(one.object);
  for (const auto& [id, one] : feed.groups.entries) {
    if (!one.object.is_hidden) ranked.groups.push_back(one.object.shown);
  }
  const std::string& main_group = feed.contest.value().main_group;
  for (const auto& [id, one] : feed.teams.entries) {
    Team team = one.object;
    if (!main_group.empty() && std::ranges::count(team.groups, main_group) == 0) continue;
    std::erase_if(team.groups, [&](const auto& group) { return !feed.groups.find(group); });
    const auto hidden = std::erase_if(
        team.groups, [&](const auto& group) { return feed.groups.find(group)->is_hidden; });
    if (team.is_hidden || (hidden > 0 && team.groups.empty())) continue;
    if (feed.organizations.find(team.organization) == nullptr) team.organization.clear();
    ranked.teams.push_back(std::move(team));
  }
  return ranked;
}

// Some feeds use types that they never list. By score, no type has a penalty.
std::optional<Verdict> recorded_verdict(const FeedObjects& feed, const std::string& id) {
  if (id == "JE") return std::nullopt;
  const auto* listed = feed.judgement_types.find(id);
  const auto type = listed != nullptr ? *listed : FeedObjects::JudgementType{id == "AC"};
  if (type.is_solved) return Verdict::AC;
  const bool goes_by_id = !type.has_penalty || feed.contest.value().recording.ranks_by_score;
  return (goes_by_id ? id != "CE" : *type.has_penalty) ? Verdict::WA : Verdict::CE;
}

std::vector<RecordedSubmission> counting_submissions(const FeedObjects& feed,
                                                     const Recording& recording) {
  std::map<std::string_view, const FeedObjects::Judgement*> latest;
  for (const auto& [id, judgement] : in_feed_order(feed.judgements)) {
    if (!judgement->type.empty()) latest[judgement->submission] = judgement;
  }
  std::set<std::string_view> teams;
  for (const Team& team : recording.participants.teams) teams.insert(team.id);
  std::map<std::string_view, std::size_t> problems;
  for (const ContestProblem& one : recording.problems) problems.emplace(one.id, problems.size());

  std::vector<RecordedSubmission> all;
  for (const auto& [id, sent] : in_feed_order(feed.submissions)) {
    if (sent->time < ContestTime() || sent->time >= recording.times.duration ||
        !teams.contains(sent->team) || !problems.contains(sent->problem)) {
      continue;
    }
    RecordedSubmission& one =
        all.emplace_back(RecordedSubmission{sent->team, problems[sent->problem], sent->time});
    const FeedObjects::Judgement* judgement = latest[id];
    if (judgement == nullptr) continue;
    one.verdict = recorded_verdict(feed, judgement->type);
    if (!recording.ranks_by_score) continue;
    const double full = feed.problems.find(sent->problem)->max_score.value_or(pass_fail_score);
    one.score = judgement->score.value_or(one.verdict == Verdict::AC ? full : 0);
  }
  std::ranges::stable_sort(all, {}, &RecordedSubmission::time);
  return all;
}

}  // namespace

Recording read_recording(const fs::path& feed) {
  const FeedObjects objects = read_feed_objects(feed);
  if (!objects.contest || objects.problems.entries.empty()) {
    throw Error(
        "{}: it has no event of the type \"{}\"; give a finished contest's whole event feed",
        feed.native(), objects.contest ? "problems" : "contest");
  }
  Recording recording = objects.contest->recording;
  auto problems = in_feed_order(objects.problems);
  std::ranges::stable_sort(problems, {}, [](const auto& one) { return one.second->ordinal; });
  for (const auto& [id, problem] : problems) recording.problems.push_back(problem->shown);
  recording.participants = ranked_participants(objects);
  recording.submissions = counting_submissions(objects, recording);
  return recording;
}

}  // namespace judge::server
