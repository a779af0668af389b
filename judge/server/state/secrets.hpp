// Passwords and tokens, by libsodium.
#pragma once

#include <string>
#include <string_view>

namespace judge::server {

/// 256 random bits, in hexadecimal.
std::string random_token();
/// In a time that does not depend on where they differ.
bool are_same_secret(std::string_view a, std::string_view b);

struct NewPassword {
  /// Such as "k7mq-x3vd-9hte".
  std::string text;
  std::string hash;
};
/// Quick: it is too random to guess, so its hash need not be slow.
NewPassword random_password();
/// For one that stands in a file in plain anyway.
std::string quick_hash_of_password(std::string_view password);
/// For one that a person chose. It takes tens of milliseconds and 19 MiB, as does checking it.
std::string hash_of_password(std::string_view password);
bool is_password_of(const std::string& hash, std::string_view password);

}  // namespace judge::server
