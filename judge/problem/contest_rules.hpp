// What contest.yaml says about holding a contest.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/fd.hpp"

namespace judge {

using Instant = std::chrono::system_clock::time_point;
/// A length of time, or the time since a contest's start.
using ContestTime = std::chrono::milliseconds;

inline constexpr std::chrono::days longest_contest{366};

/// "2027-04-10T10:00:00+02:00". A space may stand for the T, and the seconds may be left out.
/// Without a zone it is this machine's time. Nothing if the year is not from 1970 to 2199, or if
/// the clocks skip or repeat that time.
std::optional<Instant> parse_instant(std::string_view text);
/// "5:00:00", "-0:00:01.500", or "1:30" for an hour and a half.
std::optional<ContestTime> parse_contest_time(std::string_view text);

struct ContestTimes {
  /// Absent until it is scheduled.
  std::optional<Instant> start;
  ContestTime duration = std::chrono::hours(5);
  /// How long before the end the scoreboard freezes. At most `duration`; 0 for never.
  ContestTime freeze{};

  bool operator==(const ContestTimes&) const = default;
};

struct ContestRules {
  /// Valid as an id of the Contest API. The folder's name, unless one is stated.
  std::string id;
  ContestTimes times;
  std::chrono::minutes penalty{20};
  /// Absent if it is left to the problems.
  std::optional<bool> ranks_by_score;
  /// Visitors may read the statements once it has started.
  bool is_public = false;
  /// Codes of the language table or of the package format. Empty allows all.
  std::vector<std::string> languages;
  /// The file and line that list them.
  std::string languages_place;
  /// Defaults that were taken, and keys that have no effect.
  std::vector<std::string> warnings;
};

/// Throws Error, naming file and line, for a fault.
ContestRules read_contest_rules(const fs::path& root);

}  // namespace judge
