// A past contest, as its event feed leaves it.
#pragma once

#include "server/contest/contest_state.hpp"

namespace judge::server {

inline constexpr Bytes largest_feed = mib(512);
inline constexpr Bytes longest_feed_line = mib(16);

struct Recording {
  std::string title;
  /// Without a start.
  ContestTimes times;
  std::chrono::minutes penalty{20};
  bool ranks_by_score = false;
  /// In the contest's order.
  std::vector<ContestProblem> problems;
  /// Only the teams that are on the scoreboard.
  Participants participants;
  /// Theirs, from the start up to the end, oldest first. A verdict is AC, WA for whatever costs
  /// penalty time, or CE for whatever is free.
  std::vector<RecordedSubmission> submissions;
};

/// Reads an event feed of the ICPC Contest API, with or without `op`. Throws Error, naming file and
/// line, for a fault.
Recording read_recording(const fs::path& feed);

}  // namespace judge::server
