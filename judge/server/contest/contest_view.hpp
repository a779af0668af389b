// A contest as one person may see it at one moment. It holds every part to the table of access, so
// whatever it gives may be shown. What it returns points into it, and lasts as long as it does.
#pragma once

#include <span>

#include "server/contest/contest_state.hpp"
#include "server/web/access.hpp"

namespace judge::server {

struct ShownSubmission {
  SubmissionId id = 0;
  /// Empty for the jury's own.
  std::string_view team;
  std::string_view problem;
  std::string_view language;
  Instant time;
  /// See ContestState::counts. One that does not count is shown only with its details.
  bool counts = false;
  /// The viewer may see its source and its feedback. Without that, `entry_point` is empty.
  bool has_details = false;
  std::string_view entry_point;
  /// None while it is pending, held or frozen. Their subtasks are public; their run times and
  /// digests are for the jury.
  std::span<const ContestJudgement> judgements;
  /// When the viewer could first see it. For a judgement, take the later of `judged_shown_since`
  /// and its own `changed`.
  Instant shown_since;
  Instant judged_shown_since;
  /// Only the jury sees these two.
  bool is_held = false;
  const Rejudging* rejudging = nullptr;

  const ContestJudgement* judgement() const {
    return judgements.empty() ? nullptr : &judgements.back();
  }
};

struct ShownClarification : Clarification {
  Instant shown_since;
};

struct Scoreboard {
  /// By name. TeamStanding::team counts in these.
  std::vector<const Team*> teams;
  std::vector<TeamStanding> rows;

  struct Placing {
    /// It counts in `rows`.
    std::size_t row = 0;
    std::size_t rank = 0;
  };
  /// The teams of a group, ranked among themselves. Without one, all teams.
  std::vector<Placing> placings_in(std::string_view group) const;
};

class ContestView {
 public:
  ContestView(std::shared_ptr<const ContestState> state, const Account& viewer, Instant now,
              Instant horizon);

  /// The same moment, as the public sees it.
  ContestView as_visitor() const { return {state_, {}, now_, horizon_}; }
  /// Nothing was stored between the two.
  bool has_same_state(const ContestView& other) const { return state_ == other.state_; }

  Instant now() const { return now_; }
  /// It has every change up to this instant, and later changes will have later ones. It is `now`,
  /// unless the clock has been set back.
  Instant horizon() const { return horizon_; }
  bool is_jury() const { return role_ == Role::teacher; }
  /// Null unless the viewer is a team.
  const Team* own_team() const { return own_team_; }

  const std::string& title() const { return state_->setup->title; }
  /// Its times are those of the file. The contest goes by schedule().
  const ContestRules& rules() const { return state_->setup->rules; }
  bool ranks_by_score() const { return state_->setup->ranks_by_score; }
  /// One learner plays against a recording, and there is no jury.
  bool is_replay() const { return state_->setup->recorded.has_value(); }
  const std::vector<Language>& languages() const { return state_->setup->languages; }
  const Participants& participants() const { return state_->setup->participants; }
  const Team* team(std::string_view id) const { return state_->team(id); }
  const Schedule& schedule() const { return state_->control.schedule; }
  /// Moving the end there would begin the freeze at once.
  bool would_freeze_for(Instant end) const;
  /// Negative before the start, and 0 without one.
  ContestTime contest_time(Instant instant) const;
  bool is_disqualified(const std::string& team) const { return state_->is_disqualified(team); }

  /// When the files, the times, the state, the problems' facts and a team last changed.
  Instant setup_changed() const { return state_->control.setup_changed; }
  Instant times_changed() const { return state_->control.times_changed; }
  Instant state_changed() const { return state_->control.state_changed; }
  Instant facts_changed() const { return state_->control.facts_changed; }
  Instant team_changed(const std::string& team) const;

  /// Whether the table lets the viewer have it. `team` is the owner's id, if it has an owner.
  bool may_see(Subject subject, std::string_view team = {}) const;

  /// In the order of their labels. Before the start only the jury gets any.
  std::span<const ContestProblem> problems() const;
  const ContestProblem* problem(std::string_view id) const;
  /// Null until it has been opened.
  const ProblemFacts* facts_of(const ContestProblem& problem) const;

  /// Both are oldest first.
  std::vector<ShownSubmission> submissions() const;
  std::vector<ShownSubmission> own_submissions() const;
  std::optional<ShownSubmission> submission(SubmissionId id) const;
  /// Those of a replay whose time has come. Only the scoreboard shows them.
  std::size_t recorded_so_far() const;
  /// A public answer to another team's question has no `reply_to`.
  std::vector<ShownClarification> clarifications() const;

  /// Without hidden and disqualified teams.
  Scoreboard scoreboard() const { return scoreboard_with(false); }
  /// As it would be if the rejudge were applied. For others than the jury it is the same.
  Scoreboard scoreboard_after_rejudge() const { return scoreboard_with(true); }
  /// The viewer's team as if it were the only one. Call it only if there is one.
  TeamStanding own_standing() const;

 private:
  std::optional<ShownSubmission> as_shown(const ContestSubmission& submission) const;
  Scoreboard scoreboard_with(bool applies_rejudge) const;
  std::vector<TeamStanding> rank(std::span<const Team* const> teams,
                                 std::span<const ShownSubmission> sent, bool applies_rejudge) const;

  std::shared_ptr<const ContestState> state_;
  Role role_;
  const Team* own_team_ = nullptr;
  Instant now_;
  Instant horizon_;
};

}  // namespace judge::server
