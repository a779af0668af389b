#include "server/state/secrets.hpp"

#include <sodium.h>

#include <array>

#include "base/error.hpp"
#include "base/units.hpp"
#include "setting/new/password.hpp"

namespace judge::server {
namespace {

void start_sodium() {
  if (sodium_init() < 0) throw Error("cannot start libsodium");
}

std::string argon2id(std::string_view password, unsigned passes, Bytes memory) {
  start_sodium();
  std::array<char, crypto_pwhash_argon2id_STRBYTES> hash{};
  if (crypto_pwhash_argon2id_str(hash.data(), password.data(), password.size(), passes,
                                 memory.count) != 0) {
    throw Error("there is not enough memory to store a password");
  }
  return hash.data();
}

}  // namespace

std::string random_token() {
  start_sodium();
  std::array<unsigned char, 32> bytes{};
  randombytes_buf(bytes.data(), bytes.size());
  std::array<char, 2 * bytes.size() + 1> text{};
  return sodium_bin2hex(text.data(), text.size(), bytes.data(), bytes.size());
}

bool are_same_secret(std::string_view a, std::string_view b) {
  return a.size() == b.size() && sodium_memcmp(a.data(), b.data(), a.size()) == 0;
}

NewPassword random_password() {
  const std::string text = random_password_text();
  return {text, quick_hash_of_password(text)};
}

std::string quick_hash_of_password(std::string_view password) {
  return argon2id(password, 1, kib(16));
}

// The least that OWASP's Password Storage Cheat Sheet recommends.
std::string hash_of_password(std::string_view password) { return argon2id(password, 2, mib(19)); }

bool is_password_of(const std::string& hash, std::string_view password) {
  start_sodium();
  return crypto_pwhash_argon2id_str_verify(hash.c_str(), password.data(), password.size()) == 0;
}

}  // namespace judge::server
