// The order of judging: accounts take turns, so that one with many submissions waiting delays any
// other by one of them at most.
#pragma once

#include <deque>
#include <map>
#include <optional>

#include "server/state/submissions.hpp"

namespace judge::server {

class Turns {
 public:
  void add(AccountId account, SubmissionId submission);
  /// The oldest of the account whose last turn is longest ago.
  std::optional<SubmissionId> take();
  bool empty() const { return order_.empty(); }

 private:
  struct Line {
    std::deque<SubmissionId> waiting;
    /// 0 before the first.
    std::uint64_t last_turn = 0;
  };

  std::map<AccountId, Line> lines_;
  /// The accounts that wait, by their last turn and then as they came.
  std::multimap<std::uint64_t, AccountId> order_;
  std::uint64_t turns_ = 0;
};

}  // namespace judge::server
