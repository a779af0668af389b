// The rules by which a problem turns its cases' results into a score, and what it expects of the
// jury's own submissions. One model covers every dialect.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/units.hpp"

namespace judge {

enum class Aggregation {
  /// The group's `max_score` if every member is accepted, else 0.
  all_or_nothing,
  sum,
  average,
  min,
  max,
};

enum class VerdictRule { first_error, worst_error, always_accept };

/// What a score from the output validator means for an accepted case.
enum class ValidatorScore {
  /// Giving one is a fault of the problem.
  forbidden,
  ignored,
  /// It must be given, and is the case's score.
  required,
  /// If given, it is the case's score, which may not exceed the case's points.
  bounded,
  /// If given, it is the case's score.
  absolute,
  /// If given, it is the share of the case's points, from 0 to the case's `whole_share`.
  share,
};

/// A run of the static validator that counts as one more case of a group.
struct StaticCheck {
  std::vector<std::string> arguments;
  /// With none of its own, its rejection costs all of the group's.
  std::optional<double> points;
};

struct TestGroup {
  struct Member {
    bool is_group = false;
    /// Into Problem::groups or Problem::cases.
    std::size_t index = 0;
  };

  /// Such as "secret/g1"; empty for the root.
  std::string name;
  std::vector<Member> members;
  /// Members after the first rejected one do not count.
  bool stops_at_rejection = false;
  VerdictRule verdict_rule = VerdictRule::first_error;
  bool accepts_if_any_accepted = false;
  Aggregation aggregation = Aggregation::sum;
  ValidatorScore validator_score = ValidatorScore::forbidden;
  /// If present, Problem::grader is called with them in place of the three rules above.
  std::optional<std::vector<std::string>> grader_arguments;
  /// False for samples that are judged but count for nothing in the group above.
  bool counts = true;
  std::optional<double> min_score;
  std::optional<double> max_score;
  /// Groups that must be accepted, or this one is not run and scores 0. They come before it.
  std::vector<std::size_t> prerequisites;
  std::optional<StaticCheck> static_check;

  /// Whether the group can be accepted although a member is not.
  bool may_forgive() const {
    return accepts_if_any_accepted || grader_arguments ||
           verdict_rule == VerdictRule::always_accept;
  }
};

/// Verdicts by their codes, such as "AC".
using VerdictCodes = std::set<std::string>;

inline VerdictCodes every_case_verdict() { return {"AC", "WA", "TLE", "RTE"}; }

/// One rule that a jury submission must obey.
struct Expectation {
  enum class TimeBound { none, lower, upper };
  struct Range {
    double low = 0;
    double high = 0;
  };

  /// For messages: "its folder", or a file and line.
  std::string origin;
  /// A pattern for matches_glob() over the names of cases and groups; empty for all.
  std::string scope;
  /// If the submission's own verdict is among these, `permitted` and `required` are waived.
  VerdictCodes sufficient;
  /// Every case must get one of these. If absent, nothing but `sufficient` meets the rule.
  std::optional<VerdictCodes> permitted = every_case_verdict();
  /// Some case must get one of these, unless there are none.
  VerdictCodes required;
  std::optional<Range> score;
  /// Whether the score must be the best possible, or must not be.
  std::optional<bool> best_score;
  /// Some case's message must contain it.
  std::string message;
  /// Which side of the time limit the slowest case in scope marks.
  TimeBound time_bound = TimeBound::none;
};

/// An unstated time limit is the least multiple of `resolution` that leaves both margins.
struct TimeRule {
  /// The limit is at least this many times the slowest case that must fit in it.
  double lower_margin = 2;
  /// A submission that must exceed the limit does so by at least this factor.
  double upper_margin = 1.5;
  Seconds resolution{1};
  /// If no limit leaves both margins the problem is at fault, rather than merely untidy.
  bool is_binding = true;
};

}  // namespace judge
