#include "server/contest/contest_view.hpp"

#include <algorithm>
#include <unordered_map>

#include "base/unicode.hpp"

namespace judge::server {

std::vector<Scoreboard::Placing> Scoreboard::placings_in(std::string_view group) const {
  std::vector<Placing> placings;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (!group.empty() && std::ranges::count(teams[rows[row].team]->groups, group) == 0) continue;
    const bool is_tied = !placings.empty() && rows[placings.back().row].rank == rows[row].rank;
    placings.push_back({row, is_tied ? placings.back().rank : placings.size() + 1});
  }
  return placings;
}

ContestView::ContestView(std::shared_ptr<const ContestState> state, const Account& viewer,
                         Instant now, Instant horizon)
    : state_(std::move(state)), role_(viewer.role), now_(now), horizon_(horizon) {
  const auto& teams = state_->setup->team_of_account;
  if (const auto own = teams.find(viewer.id); own != teams.end()) own_team_ = team(own->second);
  if (role_ == Role::student && own_team_ == nullptr) role_ = Role::visitor;
}

bool ContestView::would_freeze_for(Instant end) const {
  return schedule().has_started(now_) && !schedule().has_frozen(now_) && now_ < end &&
         end <= now_ + state_->control.stated_times.freeze;
}

ContestTime ContestView::contest_time(Instant instant) const {
  return std::chrono::floor<ContestTime>(instant - schedule().times.start.value_or(instant));
}

Instant ContestView::team_changed(const std::string& team) const {
  const auto& all = state_->control.disqualifications;
  const auto found = all.find(team);
  return found == all.end() ? setup_changed() : std::max(setup_changed(), found->second.changed);
}

bool ContestView::may_see(Subject subject, std::string_view team) const {
  const bool is_own = own_team_ != nullptr && own_team_->id == team;
  const bool is_thawed = schedule().thawed.has_value();
  switch (grant_for(subject, role_)) {
    case Grant::no:
      return false;
    case Grant::once_public:
      return rules().is_public && schedule().has_started(now_);
    case Grant::once_released:
      return schedule().has_started(now_);
    case Grant::if_own:
      return is_own;
    case Grant::once_thawed:
      return is_thawed;
    case Grant::own_or_thawed:
      return is_own || is_thawed;
    case Grant::yes:
      return true;
  }
  return false;
}

std::span<const ContestProblem> ContestView::problems() const {
  if (!may_see(Subject::problem_list)) return {};
  return state_->setup->problems;
}

const ContestProblem* ContestView::problem(std::string_view id) const {
  return may_see(Subject::problem_list) ? state_->problem(id) : nullptr;
}

const ProblemFacts* ContestView::facts_of(const ContestProblem& problem) const {
  const auto found = state_->control.facts.find(problem.id);
  return found == state_->control.facts.end() ? nullptr : &found->second;
}

std::optional<ShownSubmission> ContestView::as_shown(const ContestSubmission& submission) const {
  if (!may_see(Subject::problem_list)) return std::nullopt;
  ShownSubmission shown{.id = submission.id,
                        .team = submission.team,
                        .problem = submission.problem,
                        .language = submission.language,
                        .time = submission.time,
                        .counts = state_->counts(submission),
                        .has_details = may_see(Subject::submission, submission.team),
                        .judgements = submission.judgements,
                        .shown_since = submission.changed,
                        .judged_shown_since = submission.changed};
  if (shown.has_details) {
    shown.entry_point = submission.entry_point;
  } else if (!shown.counts) {
    return std::nullopt;
  }
  if (schedule().has_frozen(submission.time)) {
    if (!may_see(Subject::frozen_result, submission.team)) {
      shown.judgements = {};
    } else if (!shown.has_details) {
      shown.judged_shown_since = std::max(submission.changed, schedule().thawed.value());
    }
  }
  if (may_see(Subject::teachers_own)) {
    shown.is_held = submission.is_held;
    shown.rejudging = submission.rejudging ? &*submission.rejudging : nullptr;
  }
  return shown;
}

std::vector<ShownSubmission> ContestView::submissions() const {
  std::vector<ShownSubmission> all;
  all.reserve(state_->submissions.size());
  for (const auto& submission : state_->submissions) {
    if (const auto shown = as_shown(*submission)) all.push_back(*shown);
  }
  return all;
}

std::vector<ShownSubmission> ContestView::own_submissions() const {
  std::vector<ShownSubmission> own;
  if (own_team_ == nullptr && !is_jury()) return own;
  for (const auto& submission : state_->submissions) {
    if (is_jury() ? !submission->team.empty() : submission->team != own_team_->id) continue;
    if (const auto shown = as_shown(*submission)) own.push_back(*shown);
  }
  return own;
}

std::optional<ShownSubmission> ContestView::submission(SubmissionId id) const {
  const ContestSubmission* found = state_->submission(id);
  return found == nullptr ? std::nullopt : as_shown(*found);
}

std::size_t ContestView::recorded_so_far() const {
  if (!is_replay() || !schedule().has_started(now_)) return 0;
  const std::vector<RecordedSubmission>& all = state_->setup->recorded.value();
  return std::ranges::upper_bound(all, contest_time(now_), {}, &RecordedSubmission::time) -
         all.begin();
}

std::vector<ShownClarification> ContestView::clarifications() const {
  const auto is_shown = [&](const Clarification& one) {
    const std::string& team = one.from.empty() ? one.to : one.from;
    return (team.empty() || may_see(Subject::clarification, team)) &&
           (one.problem.empty() || may_see(Subject::problem_list));
  };
  std::vector<ShownClarification> all;
  for (const auto& one : state_->clarifications) {
    if (!is_shown(*one)) continue;
    ShownClarification& shown = all.emplace_back(ShownClarification{*one, one->changed});
    if (!one->problem.empty() && !is_jury())
      shown.shown_since = std::max(one->changed, schedule().times.start.value());
    if (state_->problem(one->problem) == nullptr) shown.problem.clear();
    if (one->reply_to != 0 && !is_shown(*state_->clarification(one->reply_to))) shown.reply_to = 0;
  }
  return all;
}

Scoreboard ContestView::scoreboard_with(bool applies_rejudge) const {
  Scoreboard board;
  std::multimap<std::string, const Team*> by_name;
  for (const Team& one : participants().teams) {
    if (!one.is_hidden && !is_disqualified(one.id))
      by_name.emplace(case_folded(one.shown_name()), &one);
  }
  for (const auto& [name, one] : by_name) board.teams.push_back(one);
  board.rows = rank(board.teams, submissions(), applies_rejudge);
  return board;
}

TeamStanding ContestView::own_standing() const {
  return rank({&own_team_, 1}, own_submissions(), false).front();
}

std::vector<TeamStanding> ContestView::rank(std::span<const Team* const> teams,
                                            std::span<const ShownSubmission> sent,
                                            bool applies_rejudge) const {
  std::unordered_map<std::string_view, std::size_t> places;
  for (const Team* one : teams) places.emplace(one->id, places.size());

  RankingRules ranking{ranks_by_score(), rules().penalty, teams.size()};
  for (const ContestProblem& one : problems()) {
    const ProblemFacts* facts = facts_of(one);
    ranking.max_scores.push_back(facts != nullptr ? facts->max_score : std::nullopt);
  }
  std::vector<Attempt> attempts;
  for (const ShownSubmission& shown : sent) {
    const auto place = places.find(shown.team);
    if (!shown.counts || place == places.end()) continue;
    Attempt& attempt = attempts.emplace_back(
        Attempt{place->second, static_cast<std::size_t>(problem(shown.problem) - problems().data()),
                contest_time(shown.time), shown.id});
    const bool is_replaced = applies_rejudge && shown.rejudging && shown.rejudging->judgement;
    if (const auto* judgement = is_replaced ? &*shown.rejudging->judgement : shown.judgement()) {
      attempt.verdict = judgement->verdict;
      attempt.score = judgement->score.value_or(0);
      attempt.subtasks = &judgement->subtasks;
    }
  }
  for (std::size_t i = 0, count = recorded_so_far(); i < count; ++i) {
    const RecordedSubmission& one = state_->setup->recorded.value()[i];
    const auto place = places.find(one.team);
    if (place == places.end()) continue;
    const bool is_withheld = schedule().has_frozen(schedule().times.start.value() + one.time) &&
                             !may_see(Subject::frozen_result, one.team);
    attempts.push_back({place->second, one.problem, one.time, static_cast<std::int64_t>(i),
                        is_withheld ? std::nullopt : one.verdict, one.score});
  }
  return standings_of(ranking, attempts);
}

}  // namespace judge::server
