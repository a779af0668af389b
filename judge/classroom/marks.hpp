// From what judging found to a mark.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "classroom/student.hpp"
#include "problem/problem.hpp"

namespace judge {

struct Marking {
  /// Full marks for a problem that is wholly solved, and otherwise 0.
  bool all_or_nothing = false;
  /// What the whole assignment is out of. Its problems keep their proportions.
  std::optional<double> points;
};

class Marker {
 public:
  /// `problems` must outlive it. Throws Error if they cannot be marked in that way.
  Marker(const std::vector<Problem>& problems, const Marking& marking);

  /// Absent if a problem's score has no bound.
  std::optional<double> maximum() const;
  std::optional<double> maximum(std::size_t problem) const;

  /// Sets the marks and the score from the results.
  void mark(Student& student) const;

 private:
  double unscaled_mark(const Problem& problem, const SavedResult& saved) const;

  const std::vector<Problem>& problems_;
  bool all_or_nothing_;
  double factor_ = 1;
};

/// To two decimals at most: "87.5", "100". Empty for a blank mark.
std::string mark_text(const std::optional<double>& mark);

}  // namespace judge
