// Whose work each row of a gradebook is for. A match that is not certain is no match.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "classroom/student.hpp"

namespace judge {

/// Who a row says that it is.
struct RowIdentity {
  /// Folded. Empty in a row of headings or maxima.
  std::string id;
  /// Empty if the gradebook has no names.
  std::string name;
  /// Moodle's name for the row's team, if teams hand in.
  std::string team;
};

struct RowMatches {
  /// For each row, the index of a student.
  std::vector<std::optional<std::size_t>> students;
  /// Why a student, by index, is given no row although one might be theirs.
  std::map<std::size_t, std::string> doubts;
  /// The rows that those students might have.
  std::vector<bool> is_in_doubt;
};

/// Letter case, the form of accents and the kind of spacing do not count.
std::string folded_cell(std::string_view cell);

/// What is left of a team's name in the name of its folder, folded.
std::string team_key(std::string_view name);

/// One may be in another order than the other, or lack a middle name.
bool names_agree(std::string_view a, std::string_view b);

RowMatches match_by_id(std::span<const RowIdentity> rows, const std::vector<Student>& students);

/// A team's number is not a participant's, so teams go by name, and a participant's name must
/// agree with the number. `anonymous` is the site's word for a participant.
RowMatches match_in_worksheet(std::span<const RowIdentity> rows,
                              const std::vector<Student>& students, std::string_view anonymous);

}  // namespace judge
