// How a student's mark came about, line by line, in words that the student may see.
#pragma once

#include <string>
#include <vector>

#include "classroom/grade.hpp"

namespace judge {

struct SumLine {
  std::string label;
  std::string figure;
  std::string detail;
  bool is_final = false;
};

/// "12 / 16", with a dash for absent points.
std::string figure_of(const std::optional<double>& points, const std::optional<double>& maximum);

/// Empty if the mark is just that of the tests.
std::vector<SumLine> mark_sum_of(const Classroom& classroom, const Student& student);

}  // namespace judge
