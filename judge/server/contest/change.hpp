// One change to a contest while it is made. For LiveContest's own files.
#pragma once

#include "server/contest/live_contest.hpp"

namespace judge::server {

class LiveContest::Change {
 public:
  Change(ContestState& changed, Connection& transaction, Instant clock, Instant stamp)
      : state(changed), connection(transaction), now(clock), instant(stamp) {}

  /// To be edited. It is stored at the end, and everybody gets news.
  ContestControl& control();
  /// Adds or replaces it, and gives news to the jury alone.
  void put(ContestSubmission submission);
  /// Gives news of its arrival or, with `is_verdict`, of its verdict, to those who may see that.
  void tell_of(const ContestSubmission& submission, bool is_verdict);
  /// Makes it the verdict that counts.
  void give_verdict(ContestSubmission& submission, ContestJudgement judgement);
  void set_times(const ContestTimes& times);

  /// These throw Refusal.
  const ContestSubmission& submission(SubmissionId id) const;
  void require_unfinalized() const;

  ContestState& state;
  Connection& connection;
  Instant now;
  /// For the members called `changed`.
  Instant instant;

  bool has_edited_control = false;
  bool tells_everybody = false;
  bool tells_public = false;
  std::set<std::string> told_teams;
};

}  // namespace judge::server
