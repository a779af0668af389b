#include "server/contest/contest_state.hpp"

#include <algorithm>

namespace judge::server {
namespace {

template <typename Item>
const Item* with_id(const std::vector<std::shared_ptr<const Item>>& items, std::int64_t id) {
  const auto found = std::ranges::lower_bound(items, id, {}, &Item::id);
  return found != items.end() && (*found)->id == id ? found->get() : nullptr;
}

}  // namespace

std::optional<Instant> Schedule::end() const {
  return times.start ? std::optional(*times.start + times.duration) : std::nullopt;
}

std::optional<Instant> Schedule::freeze_start() const {
  if (!times.start || times.freeze == ContestTime()) return std::nullopt;
  return *end() - times.freeze;
}

const ContestSubmission* ContestState::submission(SubmissionId id) const {
  return with_id(submissions, id);
}

const Clarification* ContestState::clarification(std::int64_t id) const {
  return with_id(clarifications, id);
}

const Team* ContestState::team(std::string_view id) const {
  const std::vector<Team>& teams = setup->participants.teams;
  const auto found = std::ranges::lower_bound(teams, id, {}, &Team::id);
  return found != teams.end() && found->id == id ? &*found : nullptr;
}

const ContestProblem* ContestState::problem(std::string_view id) const {
  const auto found = std::ranges::find(setup->problems, id, &ContestProblem::id);
  return found == setup->problems.end() ? nullptr : &*found;
}

bool ContestState::counts(const ContestSubmission& submission) const {
  return control.schedule.is_running(submission.time) && team(submission.team) != nullptr &&
         problem(submission.problem) != nullptr;
}

bool ContestState::is_disqualified(const std::string& team) const {
  const auto found = control.disqualifications.find(team);
  return found != control.disqualifications.end() && found->second.is_in_force;
}

}  // namespace judge::server
