#include "classroom/gradebook/row_matching.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "toolchain/project/source_text.hpp"

namespace judge {
namespace {

using Indices = std::vector<std::size_t>;

WordSet words_of_person(std::string_view name) {
  WordSet words;
  for (const std::string& word : split_words(team_key(replace_all(name, ",", " ")))) {
    words.insert(squeezed(word));
  }
  words.erase("");
  return words;
}

class RowMatcher {
 public:
  RowMatcher(std::span<const RowIdentity> rows, const std::vector<Student>& students)
      : rows_(rows), students_(students) {
    matches_.students.resize(rows.size());
    matches_.is_in_doubt.resize(rows.size());
    for (std::size_t row = 0; row < rows.size(); ++row) {
      if (!rows[row].id.empty()) by_id_[rows[row].id].push_back(row);
      if (!rows[row].team.empty()) by_team_[team_key(rows[row].team)].push_back(row);
    }
  }

  const Indices& rows_with_id_of(std::size_t student) {
    return by_id_[folded_cell(students_[student].id)];
  }
  const Indices& rows_of_team(std::size_t student) {
    return by_team_[team_key(students_[student].name)];
  }

  /// The rows must agree in `field`, or else they are not all one person's or one team's.
  void claim(std::size_t student, const Indices& places, std::string RowIdentity::* field) {
    for (const std::size_t row : places) {
      const std::string& first = rows_[places[0]].*field;
      if (rows_[row].*field != first) {
        refuse(student, places, fmt::format(R"(could be "{}" or "{}")", first, rows_[row].*field));
        return;
      }
      if (const std::optional<std::size_t> other = matches_.students[row]) {
        refuse(*other, places, "has the same row as " + students_[student].id);
        refuse(student, places, "has the same row as " + students_[*other].id);
        return;
      }
    }
    for (const std::size_t row : places) matches_.students[row] = student;
  }

  void refuse(std::size_t student, const Indices& places, std::string why) {
    matches_.doubts.emplace(student, std::move(why));
    for (const std::size_t row : places) matches_.is_in_doubt[row] = true;
  }

  RowMatches finish() && {
    for (std::optional<std::size_t>& student : matches_.students) {
      if (student && matches_.doubts.contains(*student)) student.reset();
    }
    return std::move(matches_);
  }

 private:
  std::span<const RowIdentity> rows_;
  const std::vector<Student>& students_;
  std::map<std::string, Indices> by_id_;
  std::map<std::string, Indices> by_team_;
  RowMatches matches_;
};

}  // namespace

std::string folded_cell(std::string_view cell) {
  return join(split_words(replace_all(case_folded(cell), "\u00a0", " ")), " ");
}

std::string team_key(std::string_view name) {
  // Moodle escapes the name for HTML, and then drops what a file's name cannot hold.
  std::string kept = replace_all(replace_all(name, "amp;", ""), "_", " ");
  std::erase_if(kept, [](char c) {
    return std::string_view(R"(&<>"`|':\/)").find(c) != std::string_view::npos;
  });
  return folded_cell(kept);
}

bool names_agree(std::string_view a, std::string_view b) {
  const WordSet first = words_of_person(a);
  const WordSet second = words_of_person(b);
  return std::ranges::includes(first, second) || std::ranges::includes(second, first) ||
         squeezed(a) == squeezed(b);
}

RowMatches match_by_id(std::span<const RowIdentity> rows, const std::vector<Student>& students) {
  RowMatcher matcher(rows, students);
  for (std::size_t i = 0; i < students.size(); ++i) {
    matcher.claim(i, matcher.rows_with_id_of(i), &RowIdentity::name);
  }
  return std::move(matcher).finish();
}

RowMatches match_in_worksheet(std::span<const RowIdentity> rows,
                              const std::vector<Student>& students, std::string_view anonymous) {
  const bool has_teams =
      std::ranges::any_of(rows, [](const RowIdentity& row) { return !row.team.empty(); });
  std::vector<std::string_view> names;
  for (const Student& student : students) {
    if (student.origin != Origin::gradebook) names.emplace_back(student.name);
  }
  const bool is_one_name =
      names.size() > 1 && std::ranges::count(names, names.front()) == std::ssize(names);
  RowMatcher matcher(rows, students);
  for (std::size_t i = 0; i < students.size(); ++i) {
    if (students[i].origin == Origin::gradebook) {
      matcher.claim(i, matcher.rows_with_id_of(i), &RowIdentity::name);
      continue;
    }
    if (const Indices& team = matcher.rows_of_team(i); !team.empty()) {
      matcher.claim(i, team, &RowIdentity::team);
      continue;
    }
    const Indices& own = matcher.rows_with_id_of(i);
    if (own.empty()) continue;
    const RowIdentity& row = rows[own.front()];
    // Older releases give each member a folder, named "Team-Member" with the member's number.
    const std::string prefix = team_key(row.team) + "-";
    const bool is_member = has_teams && team_key(students[i].name).starts_with(prefix);
    const std::string name = team_key(students[i].name).substr(is_member ? prefix.size() : 0);
    const bool is_blind = is_one_name || squeezed(name) == squeezed(anonymous);
    if (has_teams && !is_member) {
      matcher.refuse(i, {}, "no row has a group of that name");
    } else if (!is_blind && !names_agree(name, row.name)) {
      matcher.refuse(i, own, fmt::format("the row with that number is for {}", row.name));
    } else {
      matcher.claim(i, own, &RowIdentity::name);
    }
  }
  return std::move(matcher).finish();
}

}  // namespace judge
