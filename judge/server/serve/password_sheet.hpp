// Passwords to hand out: slips to print and cut, and a table for a mail merge.
#pragma once

#include "problem/contest_accounts.hpp"

namespace judge::server {

struct PasswordFiles {
  fs::path sheet;
  fs::path table;
};

/// Keeps them in `data`, where only their owner can read them. `url` is where teams sign in.
PasswordFiles write_password_files(const std::vector<ContestAccount>& accounts,
                                   const std::string& title, const std::string& url,
                                   const fs::path& data);

}  // namespace judge::server
