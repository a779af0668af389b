#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "base/text_file.hpp"
#include "classroom/gradebook/row_matching.hpp"
#include "server/state/decisions.hpp"
#include "server/state/secrets.hpp"
#include "server/teaching/roster_matching.hpp"
#include "server/teaching/standing.hpp"
#include "server/teaching/teaching.hpp"

namespace judge::server {
namespace {

std::string former_suffix(const Account& account) {
  return fmt::format(" (former {})", account.id);
}

// A login follows a change in its own column, but not a change to another kind of export, of which
// the student would know nothing.
bool keeps_login(const KnownStudent& student, const RosterEntry& entry) {
  const RosterEntry& before = student.entry;
  if (student.account.login.ends_with(former_suffix(student.account))) return false;
  return before.login != student.account.login || before.login_kind != entry.login_kind;
}

// A newcomer must not get the work of one who has left.
void refuse_doubtful_match(const std::string& file, const RosterEntry& entry,
                           const KnownStudent& student) {
  if (!is_doubtful_match(entry, student)) return;
  throw Error(
      "{}:{}: the id \"{}\" was that of {} ({}), and is now that of {} ({}); if that is the same "
      "student, start once with only the name changed, and then change the login; if it is a "
      "newcomer, give them an id of their own, or start once without this row",
      file, entry.line, entry.id, student.entry.name, student.entry.login, entry.name, entry.login);
}

// If nobody has their earlier name or login, it is another class with the same numbers.
void check_same_class(const std::string& file, std::span<const RosterEntry> entries,
                      std::span<const KnownStudent> known,
                      std::span<const KnownStudent* const> matches) {
  std::size_t recognised = 0;
  std::vector<std::string> renamings;
  for (std::size_t row = 0; row < entries.size(); ++row) {
    if (matches[row] == nullptr) continue;
    const RosterEntry& entry = entries[row];
    const RosterEntry& before = matches[row]->entry;
    const bool has_own_login = entry.login == before.login && !parse_integer(entry.login);
    if (has_own_login || names_agree(entry.name, before.name)) {
      ++recognised;
    } else {
      renamings.push_back(fmt::format("{}:{}: {} is taken to be the same student as {} was", file,
                                      entry.line, entry.name, before.name));
    }
  }
  const auto enrolled =
      std::ranges::count_if(known, [](const KnownStudent& one) { return one.account.is_enrolled; });
  if (enrolled > 0 && recognised == 0 && (renamings.size() != 1 || enrolled > 1)) {
    throw Error(
        "{}: has none of the {} of this class; give this class's roster, with their ids or logins, "
        "or give another class its own folder with --data",
        file, count_of(enrolled, "student"));
  }
  for (std::size_t row = 0; row < entries.size(); ++row) {
    if (matches[row] != nullptr) refuse_doubtful_match(file, entries[row], *matches[row]);
  }
  for (const std::string& renaming : renamings) log_line(renaming);
}

/// Every student's account as it is to be. Newcomers have no id and no password.
std::vector<Account> accounts_for(const std::string& file, std::span<const RosterEntry> entries,
                                  std::span<const KnownStudent> known) {
  const std::vector<const KnownStudent*> matches = match_roster(entries, known);
  check_same_class(file, entries, known, matches);
  std::set<std::string> logins;
  for (const RosterEntry& entry : entries) logins.insert(entry.login);
  std::vector<Account> accounts;
  std::set<AccountId> listed;
  for (std::size_t row = 0; row < entries.size(); ++row) {
    const RosterEntry& entry = entries[row];
    const KnownStudent* student = matches[row];
    Account account = student != nullptr ? student->account : Account{.role = Role::student};
    const bool had_name = account.name != account.login;
    if (student == nullptr || !keeps_login(*student, entry) || logins.contains(account.login))
      account.login = entry.login;
    if (!entry.name.empty() || !had_name)
      account.name = entry.name.empty() ? account.login : entry.name;
    account.roster_id = entry.id;
    account.is_enrolled = true;
    listed.insert(account.id);
    accounts.push_back(std::move(account));
  }
  std::size_t leaving = 0;
  for (const KnownStudent& student : known) {
    if (listed.contains(student.account.id)) continue;
    Account& account = accounts.emplace_back(student.account);
    leaving += std::exchange(account.is_enrolled, false) ? 1 : 0;
    if (logins.contains(account.login)) account.login += former_suffix(account);
  }
  if (leaving > 0) {
    log_line(fmt::format("{} no longer lists {}, who cannot sign in; their work is kept", file,
                         count_of(leaving, "student")));
  }
  return accounts;
}

/// On the disk when it returns, and never readable by anybody else.
fs::path write_passwords(const fs::path& data, std::string_view records) {
  for (int number = 1;; ++number) {
    const fs::path name =
        data / fmt::format("first-passwords{}.csv", number > 1 ? fmt::format("-{}", number) : "");
    const int made = open(name.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0600);
    if (made < 0 && errno == EEXIST) continue;
    const Fd file(checked(made, "create", name.native()));
    try {
      file.write(std::string(byte_order_mark) + csv_record({"login", "name", "password"}));
      file.write(records);
      checked(fsync(file.number()), "write", name.native());
      const Fd folder(checked(open(data.c_str(), O_RDONLY | O_CLOEXEC), "open", data.native()));
      // Not every file system can do this for a folder.
      fsync(folder.number());
    } catch (const Error&) {
      fs::remove(name);
      throw;
    }
    return name;
  }
}

void save_accounts(Connection& connection, const std::vector<Account>& accounts) {
  // Two students may have exchanged their logins. No folded login has a tab.
  for (const Account& account : accounts)
    connection.run("UPDATE accounts SET login = char(9) || id WHERE id = ?", {account.id});
  for (const Account& account : accounts) save_account(connection, account);
}

}  // namespace

Enrolment enrol(Database& database, const std::optional<fs::path>& roster, const fs::path& data,
                bool resets_teacher) {
  std::vector<Account> accounts;
  const std::string bytes = roster ? read_file(*roster, largest_gradebook) : "";
  if (roster)
    accounts = accounts_for(*roster, read_roster(*roster, bytes), known_students(database));
  Account teacher = teacher_account(database);
  if (resets_teacher) teacher.password_hash.clear();
  const bool ends_sessions = teacher.password_hash.empty();
  accounts.insert(accounts.begin(), teacher);

  std::string records;
  for (Account& account : accounts) {
    if (!account.password_hash.empty()) continue;
    NewPassword password = random_password();
    account.password_hash = std::move(password.hash);
    records += csv_record({account.login, printable(account.name), password.text});
  }
  // The file comes first, so that no account has a password that nobody knows.
  Enrolment enrolment;
  if (!records.empty()) enrolment.passwords_file = write_passwords(data, records);
  try {
    // A restart that changes nothing must work on a full disk too.
    if (!records.empty() || (roster && stored_roster(database) != bytes)) {
      database.write([&](Connection& connection) {
        save_accounts(connection, accounts);
        if (roster) store_roster(connection, bytes);
        if (ends_sessions) end_sessions_of(connection, teacher.id);
      });
    }
  } catch (const Error&) {
    if (enrolment.passwords_file) fs::remove(*enrolment.passwords_file);
    throw;
  }
  enrolment.students = enrolled_students(database).size();
  return enrolment;
}

}  // namespace judge::server
