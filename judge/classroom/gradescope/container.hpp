// The memory and time that Gradescope gives an autograder. The service scores a run that passes
// either as 0, so the judge stays within them, and gives no mark where they made a difference.
#pragma once

#include <string>
#include <vector>

#include "judging/result.hpp"
#include "problem/problem.hpp"

namespace judge {

struct Container {
  long long megabytes = 768;
  long long minutes = 10;

  /// Throws Error for values that the service does not offer or that leave no room.
  static Container of(std::optional<long long> megabytes, std::optional<long long> minutes);

  /// When the autograder gives up, early enough to say why.
  Seconds deadline() const;

  /// Lowers the problem's limits, and its tests' own, so that one job at a time fits.
  void fit(Problem& problem) const;
  /// Each way in which the problem's worst case does not fit, with the remedy.
  std::vector<std::string> warnings_on(const Problem& problem) const;
  /// Throws Error if the result may be due to fit(), or to the container's own limits. `stated` is
  /// the problem as it was before.
  void require_fair(const SubmissionResult& result, const Problem& stated) const;

 private:
  Bytes memory() const;
  Bytes room_for_test(const Problem& problem) const;
  ProblemLimits limits_for(const Problem& problem) const;
};

}  // namespace judge
