#include "server/serve/contest_enrolment.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "base/files.hpp"
#include "base/text.hpp"
#include "base/text_file.hpp"
#include "classroom/gradebook/gradebook_sheet.hpp"
#include "classroom/gradebook/row_matching.hpp"
#include "server/queue/engines.hpp"
#include "server/serve/data_folder.hpp"
#include "server/serve/team_roster.hpp"
#include "server/state/accounts.hpp"
#include "setting/new/password.hpp"

namespace judge::server {
namespace {

bool is_jury_account(const ContestAccount& account) { return account.team.empty(); }

std::string account_line(const std::string& id, const std::string& login, std::string_view type,
                         const std::string& name) {
  const auto quoted = [](const std::string& text) { return nlohmann::json(text).dump(); };
  return fmt::format("- {{id: {}, username: {}, password: {}, type: {}, name: {}}}\n", quoted(id),
                     quoted(login), random_password_text(), type, quoted(name));
}

/// The ids and logins that are spoken for.
class TakenNames {
 public:
  explicit TakenNames(const ContestPeople& people) {
    for (const Team& team : people.participants.teams) add(team.id);
    for (const ContestAccount& account : people.accounts) add(account.username);
  }

  void add(std::string_view name) { names_.insert(folded_cell(name)); }
  bool has(std::string_view name) const { return names_.contains(folded_cell(name)); }
  std::string numbered(std::string_view stem) {
    while (has(fmt::format("{}{}", stem, number_))) ++number_;
    return fmt::format("{}{}", stem, number_++);
  }

 private:
  std::set<std::string> names_;
  int number_ = 1;
};

std::string jury_line(const ContestPeople& people) {
  TakenNames taken(people);
  const std::string login = taken.has("jury") ? taken.numbered("jury") : "jury";
  return account_line(login, login, "admin", "Jury");
}

/// A team is told by its login if the roster has one, and else by its name.
class KnownTeams {
 public:
  void add(const ContestAccount& account) {
    by_login_[folded_cell(account.username)] = account;
    by_name_[folded_cell(account.name)] = account;
  }
  const ContestAccount* find(const RosterTeam& team) const {
    const auto& known = team.login.empty() ? by_name_ : by_login_;
    const auto found = known.find(folded_cell(team.login.empty() ? team.name : team.login));
    return found == known.end() ? nullptr : &found->second;
  }

 private:
  std::map<std::string, ContestAccount> by_login_;
  std::map<std::string, ContestAccount> by_name_;
};

// No id is ever given to a second team. One whose line was deleted gets its own back.
std::string lines_for_newcomers(const fs::path& roster, const ContestPeople& people,
                                const fs::path& made_file, Database& database) {
  const auto teams = read_team_roster(roster, read_file(roster, largest_gradebook));
  const TakenNames present(people);
  TakenNames taken(people);
  KnownTeams listed;
  KnownTeams former;
  std::set<std::string> unlisted;
  for (const ContestAccount& account : people.accounts) {
    if (is_jury_account(account)) continue;
    listed.add(account);
    unlisted.insert(account.team);
  }
  for (const Account& account : all_accounts(database)) {
    taken.add(account.roster_id);
    if (account.role == Role::student && is_username(account.login) &&
        !present.has(account.roster_id) && !present.has(account.login)) {
      former.add({.username = account.login, .name = account.name, .team = account.roster_id});
    }
  }
  for (const RosterTeam& team : teams) taken.add(team.login);

  std::string lines;
  for (const RosterTeam& team : teams) {
    if (const ContestAccount* account = listed.find(team)) {
      unlisted.erase(account->team);
    } else if (const ContestAccount* earlier = former.find(team)) {
      lines += account_line(earlier->team, earlier->username, "team", team.name);
    } else if (present.has(team.login)) {
      throw Error("{}:{}: the login \"{}\" is taken; give another", roster.native(), team.line,
                  team.login);
    } else {
      const std::string id = taken.numbered("team");
      lines += account_line(id, team.login.empty() ? id : team.login, "team", team.name);
    }
  }
  if (!unlisted.empty()) {
    log_line(fmt::format("{} lacks {} that can still sign in; to remove or rename one, edit {}",
                         roster.native(), count_of(unlisted.size(), "team"), made_file.native()));
  }
  return lines;
}

// What the host has changed in it stays.
void add_lines(const fs::path& file, const std::string& lines) {
  if (lines.empty()) return;
  std::string text = fs::exists(file)
                         ? read_text(file)
                         : "# To change a name or a password, or to remove a team, edit this and "
                           "start the server again.\n";
  if (!text.ends_with('\n')) text += '\n';
  keep_private_file(file, text + lines);
}

}  // namespace

fs::path made_accounts_file(const fs::path& data) { return data / "accounts.yaml"; }

ContestEnrolment enrol_for_contest(const fs::path& root, const std::optional<fs::path>& roster,
                                   const fs::path& data, Database& database) {
  const fs::path made_file = made_accounts_file(data);
  const auto read_made = [&] { return read_contest_people(root, find_accounts_file(data)); };
  ContestEnrolment enrolment{.own_file = find_accounts_file(root)};
  ContestPeople& people = enrolment.people;
  if (enrolment.own_file) {
    if (roster) {
      throw Error(
          "{} has the accounts already; add teams there and leave out --roster, or remove it",
          enrolment.own_file->native());
    }
    people = read_contest_people(root, enrolment.own_file);
    if (std::ranges::any_of(people.accounts, is_jury_account)) return enrolment;
    if (std::ranges::none_of(read_made().accounts, is_jury_account))
      add_lines(made_file, jury_line(people));
    const TakenNames taken(people);
    for (const ContestAccount& account : read_made().accounts) {
      if (!is_jury_account(account)) continue;
      if (taken.has(account.username)) {
        throw Error("{}: a team is called {} too; change the jury's `username`", account.where,
                    account.username);
      }
      people.accounts.push_back(enrolment.made.emplace_back(account));
    }
    return enrolment;
  }

  people = read_made();
  if (roster) {
    add_lines(made_file, lines_for_newcomers(*roster, people, made_file, database));
    people = read_made();
  } else if (std::ranges::all_of(people.accounts, is_jury_account)) {
    throw Error(
        "{} holds a contest, but {} has no accounts.yaml; put that back, there or, if a roster "
        "made it, as {}",
        data.native(), root.native(), made_file.native());
  }
  if (std::ranges::none_of(people.accounts, is_jury_account)) {
    add_lines(made_file, jury_line(people));
    people = read_made();
  }
  enrolment.made = people.accounts;
  return enrolment;
}

}  // namespace judge::server
