#include "server/serve/stored_accounts.hpp"

#include <set>

#include "classroom/gradebook/row_matching.hpp"
#include "server/queue/engines.hpp"
#include "server/state/secrets.hpp"

namespace judge::server {
namespace {

std::set<std::string> teams_with_work(const ContestState& stored) {
  std::set<std::string> teams;
  for (const auto& submission : stored.submissions) teams.insert(submission->team);
  for (const auto& one : stored.clarifications) teams.insert({one->from, one->to});
  teams.erase("");
  return teams;
}

// Work is kept by the team's id. A list that was numbered anew gives that id to somebody else, and
// shows it by a new name together with a new password, or by the old name under another id.
void check_same_teams(const std::vector<ContestAccount>& listed, const std::vector<Account>& known,
                      const ContestState& stored) {
  std::multimap<std::string, const ContestAccount*> by_team;
  for (const ContestAccount& account : listed) by_team.emplace(account.team, &account);
  std::multimap<std::string, const Account*> known_by_team;
  for (const Account& account : known) known_by_team.emplace(account.roster_id, &account);
  std::map<std::string, const ContestAccount*> newly_named;
  for (const auto& [team, account] : by_team) {
    const std::string name = folded_cell(account->name);
    const auto before = known_by_team.find(team);
    if (!team.empty() &&
        (before == known_by_team.end() || folded_cell(before->second->name) != name))
      newly_named.emplace(name, account);
  }

  for (const std::string& team : teams_with_work(stored)) {
    const auto [first, last] = by_team.equal_range(team);
    const auto [first_known, last_known] = known_by_team.equal_range(team);
    if (first_known == last_known) continue;
    const std::string& name = first_known->second->name;
    const auto moved = newly_named.find(folded_cell(name));
    if (first == last && moved != newly_named.end()) {
      throw Error(
          "{}: \"{}\" has its work under the id {}; give it that id again or, if this is another "
          "team, another name",
          moved->second->where, name, team);
    }
    if (first == last) {
      log_line(
          fmt::format("the team {} ({}) no longer has an account; its work is kept", team, name));
      continue;
    }
    const ContestAccount& now = *first->second;
    if (folded_cell(now.name) == folded_cell(name)) continue;
    bool keeps_password = false;
    for (auto before = first_known; before != last_known; ++before) {
      for (auto after = first; after != last && before->second->is_enrolled; ++after)
        keeps_password |= is_password_of(before->second->password_hash, after->second->password);
    }
    if (keeps_password && moved == newly_named.end()) continue;
    throw Error(
        "{}: the id {} has the work of \"{}\", and would pass to \"{}\"; give a newcomer an id of "
        "its own or, to rename the team, start once as it was and then change only its name",
        now.where, team, name, now.name);
  }
}

struct AccountChange {
  Account account;
  bool ends_sessions = false;
};

// An account stays with one team, since submissions are kept by their account too. So a login that
// moves gets a new one. Those that make way come first.
std::vector<AccountChange> changes_for(const std::vector<ContestAccount>& listed,
                                       const std::vector<Account>& known) {
  std::map<std::string, const ContestAccount*> unmatched;
  std::map<std::string, std::string> team_names;
  for (const ContestAccount& account : listed) {
    unmatched[folded_cell(account.username)] = &account;
    if (!account.team.empty()) team_names[account.team] = account.name;
  }
  std::vector<AccountChange> changes;
  for (const Account& before : known) {
    AccountChange change{before};
    Account& account = change.account;
    const auto found = unmatched.find(before.login);
    account.is_enrolled = found != unmatched.end() && found->second->team == before.roster_id;
    if (account.is_enrolled) {
      account.name = found->second->name;
      if (!is_password_of(before.password_hash, found->second->password))
        account.password_hash = quick_hash_of_password(found->second->password);
      unmatched.erase(found);
    } else {
      if (found != unmatched.end()) account.login += fmt::format(" (former {})", account.id);
      if (team_names.contains(account.roster_id)) account.name = team_names[account.roster_id];
    }
    change.ends_sessions =
        account.is_enrolled != before.is_enrolled || account.password_hash != before.password_hash;
    if (change.ends_sessions || account.name != before.name || account.login != before.login)
      changes.push_back(std::move(change));
  }
  for (const auto& [login, account] : unmatched) {
    changes.push_back({{.login = login,
                        .roster_id = account->team,
                        .name = account->name,
                        .role = account->team.empty() ? Role::teacher : Role::student,
                        .password_hash = quick_hash_of_password(account->password)}});
  }
  return changes;
}

}  // namespace

std::map<AccountId, std::string> store_accounts(Database& database,
                                                const std::vector<ContestAccount>& listed,
                                                const ContestState& stored) {
  const std::vector<Account> known = all_accounts(database);
  check_same_teams(listed, known, stored);
  if (const std::vector<AccountChange> changes = changes_for(listed, known); !changes.empty()) {
    database.write([&](Connection& connection) {
      for (const auto& [account, ends_sessions] : changes) {
        save_account(connection, account);
        if (ends_sessions) end_sessions_of(connection, account.id);
      }
    });
  }
  std::map<AccountId, std::string> teams;
  for (const Account& account : all_accounts(database)) {
    if (account.is_enrolled && account.role == Role::student) teams[account.id] = account.roster_id;
  }
  return teams;
}

}  // namespace judge::server
