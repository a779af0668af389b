// Whose account each row of a roster or an export is. Ids, addresses and names all change, and each
// kind of export has other columns, so the surest signs are followed first.
#pragma once

#include <span>

#include "server/state/accounts.hpp"
#include "server/teaching/roster_file.hpp"

namespace judge::server {

struct KnownStudent {
  Account account;
  /// Their row in the stored roster. For one who has left, it has only what the account has.
  RosterEntry entry;
};

/// Enrolled or not.
std::vector<KnownStudent> known_students(Database& database);

/// Whether only an id ties the two, against both their names and their logins. That may be one
/// student who has married, or two with one number.
bool is_doubtful_match(const RosterEntry& entry, const KnownStudent& student);

/// For each entry, one of `known` or null. Nobody is given twice.
std::vector<const KnownStudent*> match_roster(std::span<const RosterEntry> entries,
                                              std::span<const KnownStudent> known);

}  // namespace judge::server
