// Checking a password, within the limits on wrong ones. Both throw Refusal.
#pragma once

#include "server/web/site.hpp"

namespace judge::server {

/// `account` is that of the folded `login`, if there is one. Check slow hashes on the one thread
/// for passwords, so that no guess slips in before another is counted.
void require_password(const Visit& visit, std::string_view login,
                      const std::optional<Account>& account, std::string_view password);

/// Nothing if the request has no Authorization header.
std::optional<Account> account_by_basic_authentication(const Visit& visit);

}  // namespace judge::server
