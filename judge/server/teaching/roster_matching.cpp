#include "server/teaching/roster_matching.hpp"

#include <algorithm>
#include <set>

#include "classroom/gradebook/row_matching.hpp"
#include "server/state/decisions.hpp"

namespace judge::server {
namespace {

/// From the surest.
enum class Likeness {
  id_and_login,
  id_and_name,
  login,
  login_with_other_id,
  id,
  other_column,
  none
};

bool is_login_kind(const std::string& kind) { return kind == login_key || kind == email_key; }

bool have_other_names(const RosterEntry& a, const RosterEntry& b) {
  return !a.name.empty() && !b.name.empty() && !names_agree(a.name, b.name);
}

Likeness likeness_of(const RosterEntry& entry, const RosterEntry& known) {
  bool shares_id = false;
  bool has_other_id = false;
  bool shares_login = false;
  for (const auto& [kind, value] : entry.identifiers) {
    for (const auto& [known_kind, known_value] : known.identifiers) {
      if (is_login_kind(kind) && is_login_kind(known_kind)) {
        shares_login = shares_login || value == known_value;
      } else if (kind == known_kind) {
        (value == known_value ? shares_id : has_other_id) = true;
      }
    }
  }
  const bool has_names = !entry.name.empty() && !known.name.empty();
  const bool has_other_name = have_other_names(entry, known);
  if (shares_id && shares_login) return Likeness::id_and_login;
  if (shares_id && has_names && !has_other_name) return Likeness::id_and_name;
  if (shares_login && !has_other_id) return Likeness::login;
  // With another name too, the login has passed to somebody else.
  if (shares_login && !has_other_name) return Likeness::login_with_other_id;
  if (shares_id) return Likeness::id;
  return has_other_id || has_other_name ? Likeness::none : Likeness::other_column;
}

RosterEntry entry_of_account(const Account& account) {
  RosterEntry entry{.name = account.name == account.login ? "" : account.name,
                    .identifiers = {{"earlier id", folded_cell(account.roster_id)}}};
  if (account.login != folded_cell(account.roster_id)) entry.identifiers[login_key] = account.login;
  return entry;
}

}  // namespace

std::vector<KnownStudent> known_students(Database& database) {
  std::map<std::string, RosterEntry> stored;
  if (const auto bytes = stored_roster(database)) {
    for (const RosterEntry& entry : read_roster("the stored roster", *bytes))
      stored[entry.id] = entry;
  }
  std::vector<KnownStudent> known;
  for (const Account& account : all_accounts(database)) {
    if (account.role != Role::student) continue;
    const auto found = account.is_enrolled ? stored.find(account.roster_id) : stored.end();
    RosterEntry entry = found == stored.end() ? entry_of_account(account) : found->second;
    // It may be from an earlier roster with other columns.
    if (!entry.login.empty() && entry.login != account.login)
      entry.identifiers.emplace(entry.login_kind == login_key ? email_key : login_key,
                                account.login);
    known.push_back({account, std::move(entry)});
  }
  return known;
}

bool is_doubtful_match(const RosterEntry& entry, const KnownStudent& student) {
  return likeness_of(entry, student.entry) == Likeness::id &&
         have_other_names(entry, student.entry) && entry.login != student.entry.login;
}

std::vector<const KnownStudent*> match_roster(std::span<const RosterEntry> entries,
                                              std::span<const KnownStudent> known) {
  std::map<std::string_view, std::set<std::size_t>> holders;
  for (std::size_t student = 0; student < known.size(); ++student) {
    for (const auto& [kind, value] : known[student].entry.identifiers)
      holders[value].insert(student);
  }
  std::set<std::tuple<Likeness, bool, std::size_t, std::size_t>> candidates;
  for (std::size_t row = 0; row < entries.size(); ++row) {
    std::set<std::size_t> students;
    for (const auto& [kind, value] : entries[row].identifiers) {
      students.insert(holders[value].begin(), holders[value].end());
    }
    for (const std::size_t student : students) {
      candidates.emplace(likeness_of(entries[row], known[student].entry),
                         !known[student].account.is_enrolled, row, student);
    }
  }
  std::vector<const KnownStudent*> matches(entries.size());
  std::vector<bool> is_taken(known.size());
  // In a list that was numbered anew, an id alone says nothing.
  bool is_renumbered = false;
  for (const auto& [likeness, has_left, row, student] : candidates) {
    if (likeness == Likeness::none || matches[row] != nullptr || is_taken[student]) continue;
    if (likeness == Likeness::id && is_renumbered) continue;
    is_renumbered = is_renumbered || likeness == Likeness::login_with_other_id;
    matches[row] = &known[student];
    is_taken[student] = true;
  }
  return matches;
}

}  // namespace judge::server
