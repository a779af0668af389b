// Everybody who may have a row in adjustments.csv. It outlasts any one download.
#pragma once

#include <string>
#include <vector>

#include "classroom/grade.hpp"

namespace judge {

struct ListedStudent {
  std::string id;
  std::string name;
  Origin origin = Origin::download;
};

struct Roster {
  /// The class in its order, then the rest of the gradebook, then those of earlier runs alone.
  std::vector<ListedStudent> students;
  /// How many of them are in the class, and how many are in it or in the gradebook.
  std::size_t in_class = 0;
  std::size_t current = 0;
};

Roster roster_of(const Classroom& classroom);
void save_roster(const Roster& roster, const fs::path& out);

}  // namespace judge
