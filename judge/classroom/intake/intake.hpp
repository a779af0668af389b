// From what a student handed in to a tidy folder for each problem, or the reason why there is none.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "classroom/intake/download.hpp"
#include "classroom/student.hpp"
#include "problem/problem.hpp"
#include "toolchain/language.hpp"

namespace judge {

struct IntakeRules {
  const std::vector<Problem>& problems;
  const LanguageTable& languages;
  /// The pattern of the file to judge when there are rivals.
  std::optional<std::string> main;
};

/// Writes within `folder` alone. Throws only for a fault of the machine.
Student read_hand_in(const HandIn& hand_in, const IntakeRules& rules, const fs::path& folder);

/// Whether it is a lone file that is named as an assignment asks, and so after no student.
bool is_stray_file(const HandIn& hand_in, const std::vector<Problem>& problems);

/// Sets each student's `file_name`.
void assign_file_names(std::vector<Student>& students);

}  // namespace judge
