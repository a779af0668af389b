#include "server/replay/replay_setup.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace judge::server {
namespace {

std::string described(const ContestProblem& problem) {
  return printable(fmt::format("{} ({}, \"{}\")", problem.label, problem.id, problem.name));
}

std::string listed(const std::vector<ContestProblem>& problems) {
  std::vector<std::string> texts;
  std::ranges::transform(problems, std::back_inserter(texts), described);
  return texts.empty() ? "none" : shorten(join(texts, ", "), 2000);
}

/// One of the folder's for each of the recording's.
std::vector<ContestProblem> matched_problems(std::vector<ContestProblem> spare,
                                             const std::vector<ContestProblem>& recorded,
                                             const fs::path& feed,
                                             std::vector<std::string>& notes) {
  std::vector<ContestProblem> matched(recorded.size());
  // All go by id before any goes by name, so that a weaker match takes no problem from a better.
  for (const auto field : {&ContestProblem::id, &ContestProblem::name, &ContestProblem::label}) {
    const auto key = [&](const ContestProblem& one) { return case_folded(trim(one.*field)); };
    for (std::size_t i = 0; i < recorded.size(); ++i) {
      const auto own = std::ranges::find(spare, key(recorded[i]), key);
      if (!matched[i].id.empty() || own == spare.end() || key(*own).empty()) continue;
      if (field == &ContestProblem::label) {
        notes.push_back(fmt::format("The feed's problem {} is taken to be {}, by its label alone.",
                                    described(recorded[i]), printable(own->id)));
      }
      matched[i] = {own->id, recorded[i].label, own->name,
                    recorded[i].rgb.empty() ? own->rgb : recorded[i].rgb};
      spare.erase(own);
    }
  }
  std::vector<ContestProblem> missing;
  for (std::size_t i = 0; i < recorded.size(); ++i) {
    if (matched[i].id.empty()) missing.push_back(recorded[i]);
  }
  if (missing.empty() && spare.empty()) return matched;
  throw Error(
      "{}: its problems are not the folder's\n  only in the feed: {}\n  only in the folder: {}\n"
      "The folder needs each of the feed's problems, with the same id, name or label, and no "
      "others.",
      feed.native(), listed(missing), listed(spare));
}

}  // namespace

std::vector<std::string> set_up_replay(ContestSetup& setup, Recording recording,
                                       const fs::path& feed, AccountId learner) {
  std::vector<std::string> notes;
  setup.problems = matched_problems(setup.problems, recording.problems, feed, notes);
  const auto unjudged = std::ranges::count_if(
      recording.submissions, [](const RecordedSubmission& one) { return !one.verdict; });
  if (unjudged > 0) {
    notes.push_back(fmt::format(
        "The feed has no verdict for {}, which will stay pending. It may have been saved before "
        "the scoreboard was thawed.",
        count_of(unjudged, "submission")));
  }
  if (!recording.title.empty()) setup.title = recording.title;
  setup.rules.times = recording.times;
  setup.rules.penalty = recording.penalty;
  setup.rules.is_public = false;
  setup.ranks_by_score = recording.ranks_by_score;

  // No recorded team may have the id of the learner's.
  for (Team& team : recording.participants.teams) team.id.insert(0, "past-");
  for (RecordedSubmission& one : recording.submissions) one.team.insert(0, "past-");
  const std::string own = "you";
  recording.participants.teams.push_back({.id = own, .name = "You", .label = own});
  setup.participants = std::move(recording.participants);
  setup.team_of_account = {{learner, own}};
  setup.recorded = std::move(recording.submissions);
  return notes;
}

}  // namespace judge::server
