#include "server/serve/team_roster.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "classroom/gradebook/csv.hpp"
#include "classroom/gradebook/row_matching.hpp"
#include "problem/contest_accounts.hpp"
#include "server/teaching/roster_file.hpp"

namespace judge::server {
namespace {

using HeadingWords = std::initializer_list<std::string_view>;

bool is_heading(std::string_view cell, HeadingWords headings) {
  std::string key = folded_cell(cell);
  std::erase_if(key, [](char c) { return std::string_view(" _-:").find(c) != std::string::npos; });
  return std::ranges::count(headings, key) > 0;
}

bool is_team_heading(std::string_view cell) {
  return is_heading(cell, {"team", "teams", "teamname", "teamnames", "équipe", "équipes", "equipe",
                           "equipo", "equipa", "squadra", "mannschaft", "drużyna", "команда"});
}

bool is_login_heading(std::string_view cell) { return is_heading(cell, {"login", "username"}); }

bool is_password_heading(std::string_view cell) {
  return is_heading(cell, {"password", "passwords"});
}

std::size_t filled_cells(const CsvRow& row) {
  return std::ranges::count_if(row.cells, [](const auto& cell) { return !trim(cell).empty(); });
}

// A name may have a comma in it, but not most of them.
bool has_columns(const std::vector<CsvRow>& rows) {
  const auto wide =
      std::ranges::count_if(rows, [](const auto& row) { return filled_cells(row) > 1; });
  return wide > 1 && 2 * wide > std::ssize(rows);
}

std::optional<std::size_t> team_header_among(const std::vector<CsvRow>& rows) {
  const auto header = std::ranges::find_if(rows, [](const CsvRow& row) {
    return filled_cells(row) > 1 && std::ranges::any_of(row.cells, is_team_heading);
  });
  return header == rows.end() ? std::nullopt : std::optional(header - rows.begin());
}

// A table may have a row for each member, and its logins are then not the teams'.
std::vector<RosterTeam> teams_in_column(const std::string& file, const CsvTable& table) {
  const std::vector<std::string>& headings = table.header.cells;
  if (std::ranges::any_of(headings, is_password_heading)) {
    throw Error(
        "{}:{}: the server makes the passwords for a roster; delete that column, or give your own "
        "in accounts.yaml",
        file, table.header.line);
  }
  const auto cell_under = [&](const CsvRow& row, bool (*is_meant)(std::string_view)) {
    const std::size_t column = std::ranges::find_if(headings, is_meant) - headings.begin();
    return column < std::min(headings.size(), row.cells.size()) ? tidy_cell(row.cells[column]) : "";
  };
  std::vector<RosterTeam> teams;
  std::set<std::string> names;
  for (const CsvRow& row : table.rows) {
    const std::string name = cell_under(row, is_team_heading);
    if (name.empty())
      throw Error("{}:{}: has no team; give one, or delete the row", file, row.line);
    if (row.cells.size() > headings.size() && !trim(row.cells.back()).empty()) {
      throw Error(
          "{}:{}: has more cells than headings; put quotes around one that holds the separator",
          file, row.line);
    }
    if (names.insert(folded_cell(name)).second)
      teams.push_back({row.line, name, folded_cell(cell_under(row, is_login_heading))});
  }
  if (teams.size() < table.rows.size()) {
    for (RosterTeam& team : teams) team.login.clear();
  }
  return teams;
}

std::vector<RosterTeam> students_as_teams(const std::string& file, std::string_view bytes) try {
  std::vector<RosterTeam> teams;
  for (const RosterEntry& entry : read_roster(file, bytes)) {
    // The scoreboard is public, and an e-mail address is not.
    const std::string name = entry.name.empty() ? entry.login : entry.name;
    teams.push_back({entry.line, name.substr(0, name.find('@', 1)), entry.login});
  }
  return teams;
} catch (const Error& fault) {
  throw Error("{}. For teams, head the column of their names \"team\"", fault.what());
}

// A spreadsheet puts quotes around some names, and separators after them.
std::string name_in_line(std::string_view line) {
  line = line.substr(0, line.find_last_not_of(",;\t ") + 1);
  if (line.size() > 1 && line.starts_with('"') && line.ends_with('"'))
    return tidy_cell(replace_all(line.substr(1, line.size() - 2), "\"\"", "\""));
  return tidy_cell(line);
}

std::vector<RosterTeam> teams_in_lines(const std::string& text) {
  const std::string lines = replace_all(replace_all(text, "\r\n", "\n"), "\r", "\n");
  std::vector<RosterTeam> teams;
  std::size_t number = 0;
  for (const std::string_view line : split(lines, '\n')) {
    ++number;
    if (std::string name = name_in_line(line); !name.empty()) teams.push_back({number, name});
  }
  return teams;
}

std::vector<RosterTeam> teams_as_listed(const std::string& file, std::string_view bytes) {
  const std::string text = as_utf8(csv_text_of(bytes, file));
  // In a mere list, a quote is part of a name.
  const auto table_with = [&](const HeaderFinder& header_among) {
    const bool has_separator = text.find_first_of(",;\t") != std::string::npos;
    return has_separator ? table_in(text, file, header_among) : std::nullopt;
  };
  if (const auto table = table_with(team_header_among)) return teams_in_column(file, *table);
  const auto top_of_columns = [](const std::vector<CsvRow>& rows) {
    return has_columns(rows) ? std::optional<std::size_t>(0) : std::nullopt;
  };
  std::vector<RosterTeam> teams = teams_in_lines(text);
  if (teams.empty()) return teams;
  const std::string first = teams.front().name;
  const bool has_heading = is_team_heading(first) || is_heading(first, {"name", "names"});
  const bool has_addresses = std::ranges::all_of(
      teams.begin() + 1, teams.end(),
      [](const auto& team) { return team.name.find('@', 1) != std::string::npos; });
  if (!is_team_heading(first) && (is_login_heading(first) || (has_addresses && teams.size() > 1) ||
                                  table_with(top_of_columns))) {
    return students_as_teams(file, bytes);
  }
  if (has_heading) teams.erase(teams.begin());
  const auto late = std::ranges::find_if(teams, is_team_heading, &RosterTeam::name);
  if (!has_heading && late != teams.end()) {
    throw Error(
        "{}:{}: looks like a heading; delete the lines above it or, if it is a team, put "
        "the heading \"team\" in the first line",
        file, late->line);
  }
  return teams;
}

}  // namespace

std::vector<RosterTeam> read_team_roster(const std::string& file, std::string_view bytes) {
  std::vector<RosterTeam> teams = teams_as_listed(file, bytes);
  if (teams.empty()) throw Error("{}:1: lists no team; give a name on each line", file);
  std::map<std::string, std::size_t> lines;
  for (RosterTeam& team : teams) {
    if (team.name.size() > longest_contest_name || printable(team.name) != team.name) {
      throw Error("{}:{}: a name is at most {} bytes of plain text; give one team a line", file,
                  team.line, longest_contest_name);
    }
    if (!is_username(team.login)) team.login.clear();
    const std::string& key = team.login.empty() ? team.name : team.login;
    if (const auto [first, is_new] = lines.emplace(folded_cell(key), team.line); !is_new) {
      throw Error("{}:{}: \"{}\" is in line {} too; change one, or remove one", file, team.line,
                  key, first->second);
    }
  }
  return teams;
}

}  // namespace judge::server
