// From what judging found to a mark.
#pragma once

#include <optional>
#include <span>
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

  /// What a problem's own point is worth in the mark.
  double scale() const { return factor_; }

  /// Sets the marks and the score from the results, the teacher's adjustments and the lateness.
  void mark(Student& student) const;

 private:
  void mark(const Problem& problem, const Student& student, Work& work) const;
  double test_points(const Problem& problem, const SavedResult& saved) const;

  const std::vector<Problem>& problems_;
  bool all_or_nothing_;
  double factor_ = 1;
};

/// In a pass-fail problem they do only if no other case has a right answer.
bool do_samples_count(const Problem& problem);

/// None unless the problem is an assignment.
std::span<const ManualItem> manual_items_of(const Problem& problem);
std::optional<DueDate> due_date_of(const Problem& problem);

/// In the problem's own points: of its tests alone, and with those given by hand. Absent if the
/// score has no bound.
std::optional<double> test_maximum_of(const Problem& problem);
std::optional<double> own_maximum_of(const Problem& problem);
/// The tests' points and those given by hand; absent while any are wanting.
std::optional<double> points_earned(const Problem& problem, const Work& work);

/// The last second that is on time.
std::int64_t extended_deadline(const DueDate& due, double extension_days);
/// The days that were started after the deadline and its extension.
int days_late(const DueDate& due, std::int64_t handed_in_at, double extension_days);
/// The share of the points earned that those days cost.
double late_share(const DueDate& due, int days);

double to_hundredths(double mark);
/// To two decimals at most: "87.5", "100". Empty for a blank mark.
std::string mark_text(const std::optional<double>& mark);

}  // namespace judge
