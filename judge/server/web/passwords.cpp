#include "server/web/passwords.hpp"

#include "base/text.hpp"
#include "classroom/gradebook/row_matching.hpp"
#include "server/http/base64.hpp"
#include "server/state/secrets.hpp"

namespace judge::server {

void require_password(const Visit& visit, std::string_view login,
                      const std::optional<Account>& account, std::string_view password) {
  Site& site = visit.site;
  // Made-up logins are limited as real ones are, but share a bounded number of counts.
  const std::string who = account ? fmt::format("account {}", account->id)
                                  : std::to_string(std::hash<std::string_view>()(login) % 4096);
  const std::string from = who + ' ' + site.address.client_of(visit.request);
  if (!site.guesses_from_client.allows(from) || !site.guesses_at_account.allows(who))
    throw Refusal(429, "There were too many wrong passwords. Wait a minute, and try again.");
  // A login that cannot sign in takes as long to check as one with a quick hash.
  static const std::string nobodys_hash = random_password().hash;
  const bool can_sign_in = account && account->is_enrolled && !account->password_hash.empty();
  if (is_password_of(can_sign_in ? account->password_hash : nobodys_hash, trim(password)) &&
      can_sign_in)
    return;
  site.guesses_from_client.count(from);
  site.guesses_at_account.count(who);
  throw Refusal(401, "The login or the password is wrong.");
}

std::optional<Account> account_by_basic_authentication(const Visit& visit) {
  const std::string_view header = visit.request.header("authorization");
  if (header.empty()) return std::nullopt;
  constexpr std::string_view scheme = "basic ";
  const std::string pair = lowercase(header).starts_with(scheme)
                               ? http::from_base64(header.substr(scheme.size())).value_or("")
                               : "";
  const std::size_t colon = pair.find(':');
  if (colon == std::string::npos)
    throw Refusal(401, "Give the login and the password by Basic authentication.");
  const std::string login = folded_cell(pair.substr(0, colon));
  std::optional<Account> account = find_login(visit.site.database, login);
  require_password(visit, login, account, pair.substr(colon + 1));
  return account;
}

}  // namespace judge::server
