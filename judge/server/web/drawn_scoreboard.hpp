// A scoreboard's rows as HTML. They are written by hand, since a template is too slow for thousands
// of cells, and are shared by all who see the same results.
#pragma once

#include <mutex>

#include "server/contest/contest_view.hpp"

namespace judge::server {

struct DrawnScoreboard {
  /// `board` points into it.
  ContestView contest;
  Scoreboard board;
  /// For each of the board's rows, its cells after the rank.
  std::vector<std::string> cells;
};

/// Any thread may use it.
class DrawnScoreboards {
 public:
  std::shared_ptr<const DrawnScoreboard> of(const ContestView& contest);

 private:
  struct Latest {
    /// Held while it is drawn, so that viewers who are woken together wait for one drawing.
    std::mutex mutex;
    std::shared_ptr<const DrawnScoreboard> drawn;
  };

  Latest public_;
  Latest jurys_;
};

/// "1 try", "2 tries", and "2 + 1 tries" if one more is pending.
std::string tries_text(const ProblemStanding& standing);

}  // namespace judge::server
