#include "problem/contest_accounts.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "problem/contest_file.hpp"

namespace judge {
namespace {

constexpr auto account_keys =
    std::to_array<std::string_view>({"id", "username", "password", "type", "name", "team_id",
                                     "hidden", "label", "ip", "team", "user_id", "userid"});
constexpr auto organization_keys =
    std::to_array<std::string_view>({"id", "name", "formal_name", "icpc_id"});
constexpr auto group_keys = std::to_array<std::string_view>({"id", "name", "hidden", "icpc_id"});
constexpr auto team_keys =
    std::to_array<std::string_view>({"id", "name", "label", "display_name", "icpc_id",
                                     "organization_id", "group_ids", "hidden", "teamid", "video"});

/// On one line, and empty if it is not there.
std::string field_of(const Yaml& item, const char* key) {
  const Yaml& value = item[key];
  if (!value) return {};
  std::string text = join(split_words(value.text()), " ");
  if (text.size() > longest_contest_name)
    value.fail(fmt::format("`{}` is longer than {} bytes; shorten it", key, longest_contest_name));
  return text;
}

std::string field_or(const Yaml& item, const char* key, const std::string& otherwise) {
  const std::string text = field_of(item, key);
  return text.empty() ? otherwise : text;
}

bool says_hidden(const Yaml& item) { return item["hidden"] && item["hidden"].boolean(); }

/// The values of one key that have been met, and their lines.
class UsedValues {
 public:
  explicit UsedValues(const char* key) : key_(key) {}

  void add(const std::string& value, const Yaml& item) {
    const auto [first, is_new] = lines_.emplace(value, item.line());
    if (is_new) return;
    item.fail(fmt::format("the {} \"{}\" is in line {} too; change one, or remove one", key_, value,
                          first->second));
  }
  std::string add_id_of(const Yaml& item) {
    if (!item["id"]) item.fail("this entry has no `id`; give it one");
    std::string id = contest_id_in(item["id"]);
    add(id, item);
    return id;
  }
  bool contains(const std::string& value) const { return lines_.contains(value); }

 private:
  const char* key_;
  std::map<std::string, int> lines_;
};

/// A file of things that have ids.
struct IdFile {
  IdFile(const fs::path& root, const char* name)
      : stem(name), file(find_contest_file(root, name)), list(load_contest_file(file)) {}

  [[noreturn]] void refuse_reference(const Yaml& id) const {
    id.fail(fmt::format("{} has no id \"{}\"; add it there, or correct this",
                        file.value().filename().native(), shorten(id.text(), 60)));
  }

  const char* stem;
  std::optional<fs::path> file;
  Yaml list;
  UsedValues ids{"id"};
};

class PeopleReader {
 public:
  explicit PeopleReader(const fs::path& root)
      : organizations_(root, "organizations"), groups_(root, "groups"), teams_(root, "teams") {
    for (const Yaml& item : organizations_.list.items()) add_organization(item);
    for (const Yaml& item : groups_.list.items()) add_group(item);
    for (const Yaml& item : teams_.list.items()) add_team(item);
  }

  void add_accounts(const Yaml& list);
  ContestPeople people() && { return std::move(people_); }

 private:
  void add_organization(const Yaml& item);
  void add_group(const Yaml& item);
  void add_team(const Yaml& item);
  bool refers_to(const IdFile& target, const Yaml& id);
  std::optional<ContestAccount> account_in(const Yaml& item);
  void add_team_of(const Yaml& item, const ContestAccount& account);
  void check_keys(const Yaml& item, std::span<const std::string_view> known);
  /// A file of a thousand entries would repeat it as often.
  void warn_once(const std::string& topic, std::string warning) {
    if (warned_.insert(topic).second) people_.warnings.push_back(std::move(warning));
  }

  IdFile organizations_;
  IdFile groups_;
  IdFile teams_;
  std::set<std::string> hidden_groups_;
  std::set<std::string> hidden_teams_;
  std::map<std::string, std::string> team_names_;
  std::set<std::string> warned_;
  ContestPeople people_;
};

void PeopleReader::check_keys(const Yaml& item, std::span<const std::string_view> known) {
  refuse_cut_texts(item);
  for (const std::string& warning : misspelt_keys(item, known))
    warn_once(warning.substr(warning.rfind(": ")), warning);
}

void PeopleReader::add_organization(const Yaml& item) {
  check_keys(item, organization_keys);
  const std::string id = organizations_.ids.add_id_of(item);
  const std::string formal_name = field_of(item, "formal_name");
  people_.participants.organizations.push_back(
      {id, field_or(item, "name", formal_name.empty() ? id : formal_name), formal_name,
       field_of(item, "icpc_id")});
}

void PeopleReader::add_group(const Yaml& item) {
  check_keys(item, group_keys);
  const std::string id = groups_.ids.add_id_of(item);
  if (says_hidden(item)) hidden_groups_.insert(id);
  people_.participants.groups.push_back(
      {id, field_or(item, "name", id), field_of(item, "icpc_id")});
}

bool PeopleReader::refers_to(const IdFile& target, const Yaml& id) {
  if (!id || id.text().empty()) return false;
  if (target.ids.contains(id.text())) return true;
  if (target.file) target.refuse_reference(id);
  warn_once(target.stem, fmt::format("{0}: there is no {1}.yaml, so teams' {1} are left out",
                                     id.where(), target.stem));
  return false;
}

void PeopleReader::add_team(const Yaml& item) {
  check_keys(item, team_keys);
  Team team{.id = teams_.ids.add_id_of(item),
            .display_name = field_of(item, "display_name"),
            .icpc_id = field_of(item, "icpc_id"),
            .is_hidden = says_hidden(item)};
  team.name = field_or(item, "name", field_or(item, "display_name", team.id));
  team.label = field_or(item, "label", team.id);
  if (const Yaml& id = item["organization_id"]; refers_to(organizations_, id))
    team.organization = id.text();
  const Yaml& groups = item["group_ids"];
  for (const Yaml& id : groups.as_list()) {
    if (!refers_to(groups_, id) || std::ranges::count(team.groups, id.text()) > 0) continue;
    team.groups.push_back(id.text());
    if (hidden_groups_.contains(id.text())) team.is_hidden = true;
  }
  team_names_[team.id] = team.shown_name();
  people_.participants.teams.push_back(std::move(team));
}

std::optional<ContestAccount> PeopleReader::account_in(const Yaml& item) {
  check_keys(item, account_keys);
  const std::string type = lowercase(field_of(item, "type"));
  if (type.empty()) item.fail("this account has no `type`; give team, or admin for the jury");
  constexpr auto types = std::to_array<std::string_view>({"team", "admin", "judge", "jury"});
  if (std::ranges::count(types, type) == 0) {
    warn_once("type " + type, fmt::format("{}: accounts of the type \"{}\" are left out{}",
                                          item.where(), type, did_you_mean(type, types)));
    return std::nullopt;
  }
  if (item["login"] && !item["username"]) item.fail("write `username` in place of `login`");
  ContestAccount account{.username = field_or(item, "username", field_of(item, "id")),
                         .where = item.where()};
  if (!is_username(account.username))
    item.fail("this account needs a `username`, with no space or colon in it");
  if (item["password"]) account.password = trim(item["password"].text());
  if (account.password.empty() || account.password.size() > longest_contest_name) {
    item.fail(fmt::format("{} needs a `password` of up to {} bytes; put it in quotes",
                          account.username, longest_contest_name));
  }
  account.name = field_or(item, "name", account.username);
  if (type != "team") return account;
  const Yaml& team = item[item["team_id"] ? "team_id" : item["id"] ? "id" : "username"];
  account.team = contest_id_in(team);
  if (item["team_id"] && teams_.file && !teams_.ids.contains(account.team))
    teams_.refuse_reference(team);
  return account;
}

void PeopleReader::add_team_of(const Yaml& item, const ContestAccount& account) {
  if (says_hidden(item)) hidden_teams_.insert(account.team);
  if (!team_names_.emplace(account.team, account.name).second) return;
  people_.participants.teams.push_back(
      {.id = account.team, .name = account.name, .label = field_or(item, "label", account.team)});
}

void PeopleReader::add_accounts(const Yaml& list) {
  UsedValues ids("id");
  UsedValues usernames("username");
  UsedValues own_teams("id");
  std::vector<std::pair<const Yaml*, std::size_t>> members;
  for (const Yaml& item : list.items()) {
    std::optional<ContestAccount> account = account_in(item);
    if (!account) continue;
    usernames.add(case_folded(account->username), item);
    if (item["id"]) ids.add(item["id"].text(), item);
    if (!account->team.empty() && item["team_id"]) {
      members.emplace_back(&item, people_.accounts.size());
    } else if (!account->team.empty()) {
      own_teams.add(account->team, item);
      add_team_of(item, *account);
    }
    people_.accounts.push_back(std::move(*account));
  }
  // An account that is its own team names it, wherever it stands.
  const bool has_named_teams = !team_names_.empty();
  for (const auto& [item, index] : members) {
    const ContestAccount& account = people_.accounts[index];
    if (has_named_teams && !team_names_.contains(account.team)) {
      warn_once("team_id", fmt::format("{}: no team has the id \"{}\", so this makes one; if that "
                                       "is a slip, correct `team_id`",
                                       account.where, account.team));
    }
    add_team_of(*item, account);
  }
  for (Team& team : people_.participants.teams) team.is_hidden |= hidden_teams_.contains(team.id);
  for (ContestAccount& account : people_.accounts) {
    if (!account.team.empty()) account.name = team_names_.at(account.team);
  }
}

void warn_of_shared_name(ContestPeople& people) {
  std::map<std::string, std::string> ids;
  for (const Team& team : people.participants.teams) {
    const auto [first, is_new] = ids.emplace(case_folded(team.name), team.id);
    if (is_new) continue;
    people.warnings.push_back(
        fmt::format("the teams {} and {} are both called \"{}\"; rename one to tell them apart",
                    first->second, team.id, team.name));
    return;
  }
}

}  // namespace

std::optional<fs::path> find_accounts_file(const fs::path& root) {
  return find_contest_file(root, "accounts");
}

bool is_username(std::string_view text) {
  static const RE2 form(R"([^:\pZ\pC]+)");
  return text.size() <= longest_contest_name && RE2::FullMatch(text, form);
}

ContestPeople read_contest_people(const fs::path& root,
                                  const std::optional<fs::path>& accounts_file) {
  PeopleReader reader(root);
  reader.add_accounts(load_contest_file(accounts_file));
  ContestPeople people = std::move(reader).people();
  warn_of_shared_name(people);
  return people;
}

}  // namespace judge
