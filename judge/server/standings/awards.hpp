// The awards that the ICPC's requirements for a contest system list, as a pure function of the
// standings.
#pragma once

#include <string>

#include "server/standings/standings.hpp"

namespace judge::server {

struct Award {
  /// As the Contest API knows it, such as "gold-medal" or "first-to-solve-fire".
  std::string id;
  std::string citation;
  /// Best first.
  std::vector<std::string> team_ids;

  bool operator==(const Award&) const = default;
};

/// What the numbers in the standings stand for.
struct AwardNames {
  struct Named {
    std::string id;
    /// For the citation.
    std::string name;
  };
  struct Entrant {
    std::string id;
    std::vector<std::string> groups;
  };

  std::vector<Entrant> teams;
  std::vector<Named> problems;
  std::vector<Named> groups;
};

/// `rows` are as standings_of() gives them. An award that nobody has is listed without teams,
/// except that a "rank-N" is then left out. A team that has scored nothing gets an honorable
/// mention only.
std::vector<Award> awards_of(std::span<const TeamStanding> rows, bool ranks_by_score,
                             const AwardNames& names);

}  // namespace judge::server
