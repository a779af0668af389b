// All that is known of a contest at one moment, as plain values. Pages and the API read it only
// through a ContestView.
//
// A member called `changed` is when the server stored the value. Those instants only grow, and
// give the event feed its order.
#pragma once

#include <array>
#include <memory>

#include "problem/contest_people.hpp"
#include "server/standings/standings.hpp"
#include "server/state/submissions.hpp"
#include "toolchain/language.hpp"

namespace judge::server {

struct ContestProblem {
  /// Its folder's name.
  std::string id;
  std::string label;
  std::string name;
  /// Such as "#ff0000" and "red"; either may be empty.
  std::string rgb;
  std::string color;
};

/// One that a team made in a past contest.
struct RecordedSubmission {
  std::string team;
  /// Its place among the problems.
  std::size_t problem = 0;
  ContestTime time{};
  /// Absent if the recording has none.
  std::optional<Verdict> verdict;
  double score = 0;

  bool operator==(const RecordedSubmission&) const = default;
};

/// What the contest's files say. It does not change while the server runs.
struct ContestSetup {
  ContestRules rules;
  std::string title;
  bool ranks_by_score = false;
  std::vector<ContestProblem> problems;
  /// The teams are in the order of their ids.
  Participants participants;
  /// The jury's accounts are not among them.
  std::map<AccountId, std::string> team_of_account;
  /// Those that teams may use.
  std::vector<Language> languages;
  /// Present in a replay, oldest first. Each counts on the scoreboard once its time has come.
  std::optional<std::vector<RecordedSubmission>> recorded;
};

/// What is known of a problem once it has been opened.
struct ProblemFacts {
  Seconds time_limit{};
  std::size_t cases = 0;
  /// In ranking by score, a pass-fail problem is worth `pass_fail_score`.
  std::optional<double> max_score;
  std::string digest;

  bool operator==(const ProblemFacts&) const = default;
};
inline constexpr double pass_fail_score = 100;

struct Schedule {
  ContestTimes times;
  std::optional<Instant> thawed;
  std::optional<Instant> finalized;

  /// Both are absent without a start, and the second without a freeze.
  std::optional<Instant> end() const;
  std::optional<Instant> freeze_start() const;
  bool has_started(Instant now) const { return times.start && *times.start <= now; }
  bool has_ended(Instant now) const { return times.start && *end() <= now; }
  bool is_running(Instant now) const { return has_started(now) && !has_ended(now); }
  /// The freeze's first instant is part of it. It stays true after the thaw.
  bool has_frozen(Instant now) const { return freeze_start() && *freeze_start() <= now; }
  bool is_frozen(Instant now) const { return has_frozen(now) && !thawed; }
};

inline constexpr std::array contest_verdicts{Verdict::AC,  Verdict::WA,  Verdict::TLE, Verdict::MLE,
                                             Verdict::OLE, Verdict::RTE, Verdict::CE};

/// A verdict that has been given. It is never a JE.
struct ContestJudgement {
  Verdict verdict = Verdict::AC;
  /// Present if the contest ranks by score.
  std::optional<double> score;
  SubtaskScores subtasks;
  Instant started;
  Instant ended;
  /// Absent if nothing ran.
  std::optional<Seconds> max_run_time;
  /// The jury gave it by hand.
  bool is_overruling = false;
  std::string problem_digest;
  Instant changed;
};

/// A judgement's run on one case.
struct ContestRun {
  /// Of the case among the problem's, from 1.
  std::size_t ordinal = 0;
  Verdict verdict = Verdict::AC;
  Seconds time{};
};

/// A submission's part in the rejudge that is under way.
struct Rejudging {
  Instant asked;
  bool is_done = false;
  /// Absent once it is done if that ended in a JE.
  std::optional<ContestJudgement> judgement;
};

struct ContestSubmission {
  SubmissionId id = 0;
  /// Empty for the jury's own.
  std::string team;
  std::string problem;
  std::string language;
  std::string entry_point;
  Instant time;
  /// Oldest first; the last one counts.
  std::vector<ContestJudgement> judgements;
  /// It has no verdict, because judging ended in a JE.
  bool is_held = false;
  std::optional<Rejudging> rejudging;
  /// When it was stored, or came to count as the contest's times were moved.
  Instant changed;

  bool awaits_rejudge() const { return rejudging && !rejudging->is_done; }
  bool awaits_judging() const { return judgements.empty() || awaits_rejudge(); }
};

/// A team's question has `from`. The jury's word to one team has `to`, and to all has neither.
struct Clarification {
  std::int64_t id = 0;
  std::string from;
  std::string to;
  /// 0 if it answers none.
  std::int64_t reply_to = 0;
  /// Empty if it is about no one problem.
  std::string problem;
  std::string text;
  Instant changed;
};

struct Disqualification {
  bool is_in_force = false;
  Instant changed;
};

/// What the jury has decided, and what must stay the same across restarts.
struct ContestControl {
  Schedule schedule;
  /// As contest.yaml last had them.
  ContestTimes stated_times;
  Instant times_changed;
  /// When it was last thawed, finalized or reopened.
  Instant state_changed;
  std::map<std::string, Disqualification> disqualifications;
  std::map<std::string, ProblemFacts> facts;
  Instant facts_changed;
  std::string setup_digest;
  Instant setup_changed;
};

struct ContestState {
  std::shared_ptr<const ContestSetup> setup;
  ContestControl control;
  /// Both are in the order of their ids.
  std::vector<std::shared_ptr<const ContestSubmission>> submissions;
  std::vector<std::shared_ptr<const Clarification>> clarifications;

  /// These give null if there is none.
  const ContestSubmission* submission(SubmissionId id) const;
  const Clarification* clarification(std::int64_t id) const;
  const Team* team(std::string_view id) const;
  const ContestProblem* problem(std::string_view id) const;

  /// It is a team's, from the start up to the end. The others are practice, or the jury's.
  bool counts(const ContestSubmission& submission) const;
  bool is_disqualified(const std::string& team) const;
};

}  // namespace judge::server
