// A contest, from its folder to the moment at which it can be served.
#pragma once

#include "problem/contest.hpp"
#include "server/contest/live_contest.hpp"
#include "server/serve/password_sheet.hpp"
#include "server/serve_options.hpp"

namespace judge::server {

struct HeldContest {
  std::unique_ptr<LiveContest> live;
  /// As `live` has it.
  ContestSetup setup;
  /// Where passwords stand: the contest's own file, and the files of those that the server made.
  std::optional<fs::path> accounts_file;
  std::optional<PasswordFiles> passwords;
  /// One that signs the jury in.
  std::string jury_login;
};

struct ContestVenue {
  Database& database;
  Changes& changes;
  fs::path data;
  /// For the sheet of passwords.
  std::string url;
  /// Those that are installed.
  std::vector<Language> languages;
};

/// Reads the contest's files, and stores its accounts. Throws Error if it cannot be held.
HeldContest hold_contest(const Contest& contest, const ServeOptions& options,
                         const ContestVenue& venue);

}  // namespace judge::server
