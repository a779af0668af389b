// Reads who takes part in a contest, and how they sign in. A fault is an Error that names file and
// line.
#pragma once

#include <optional>
#include <string_view>

#include "problem/contest_people.hpp"

namespace judge {

/// In bytes. It holds for usernames and passwords too.
inline constexpr std::size_t longest_contest_name = 200;

struct ContestAccount {
  /// No two differ in letter case alone.
  std::string username;
  /// Never empty.
  std::string password;
  /// For a team's account, the team's.
  std::string name;
  /// Empty for the jury.
  std::string team;
  /// "file:line".
  std::string where;
};

struct ContestPeople {
  Participants participants;
  std::vector<ContestAccount> accounts;
  std::vector<std::string> warnings;
};

/// accounts.yaml or accounts.json.
std::optional<fs::path> find_accounts_file(const fs::path& root);

/// Whether it can be typed, and sent by HTTP's Basic authentication.
bool is_username(std::string_view text);

/// The teams, organizations and groups in `root`, and the accounts in `accounts_file`.
ContestPeople read_contest_people(const fs::path& root,
                                  const std::optional<fs::path>& accounts_file);

}  // namespace judge
