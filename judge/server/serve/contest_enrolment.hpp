// Where a contest's accounts come from: its own accounts.yaml, or one that the server keeps in the
// data folder, which a roster adds to. That one also has the jury's, if the contest's has none.
#pragma once

#include "problem/contest_accounts.hpp"
#include "server/state/database.hpp"

namespace judge::server {

struct ContestEnrolment {
  /// At least one account is the jury's.
  ContestPeople people;
  /// The contest's own, if it has one.
  std::optional<fs::path> own_file;
  /// Those whose passwords the server made, and so has to hand out.
  std::vector<ContestAccount> made;
};

fs::path made_accounts_file(const fs::path& data);

/// Only reads `database`, for the teams that it has known.
ContestEnrolment enrol_for_contest(const fs::path& root, const std::optional<fs::path>& roster,
                                   const fs::path& data, Database& database);

}  // namespace judge::server
