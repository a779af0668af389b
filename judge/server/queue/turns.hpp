// The order of judging: accounts take turns, so that one with many submissions waiting delays any
// other by one of them at most. Each has one turn at a time, which leaves the other judges free.
#pragma once

#include <deque>
#include <map>

#include "server/state/submissions.hpp"

namespace judge::server {

struct Turn {
  AccountId account = 0;
  SubmissionId submission = 0;
};

class Turns {
 public:
  void add(AccountId account, SubmissionId submission);
  bool has_turn() const { return !order_.empty(); }
  /// The oldest of the account whose last turn is longest ago. That has no other until it ends.
  Turn take();
  void end(const Turn& turn);

 private:
  struct Line {
    std::deque<SubmissionId> waiting;
    /// 0 before the first.
    std::uint64_t last_turn = 0;
    bool is_in_turn = false;
  };

  std::map<AccountId, Line> lines_;
  /// The accounts that wait, by their last turn and then as they came.
  std::multimap<std::uint64_t, AccountId> order_;
  std::uint64_t turns_ = 0;
};

}  // namespace judge::server
