#include "judging/scoring.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/error.hpp"

namespace judge {
namespace {

/// Without groups of its own, a problem is one group that stops at its first failure.
std::vector<TestGroup> groups_of(const Problem& problem) {
  if (!problem.groups.empty()) return problem.groups;
  TestGroup all{.stops_at_rejection = true, .validator_score = ValidatorScore::ignored};
  for (std::size_t index = 0; index < problem.cases.size(); ++index) {
    all.members.push_back({false, index});
  }
  return {all};
}

bool exceeds(double score, double bound) {
  return score > bound + 1e-9 * std::max(1.0, std::abs(bound));
}

/// Throws Error if the validator's score breaks the group's rule.
double score_of_case(const CaseResult& result, const TestCase& test, ValidatorScore rule) {
  const double points = test.points;
  if (rule == ValidatorScore::ignored) return result.passed() ? points : 0;
  const auto& [score, multiplier] = std::pair(result.score, result.score_multiplier);
  if (!score && !multiplier) {
    if (rule == ValidatorScore::required && result.passed()) throw Error("gave no score");
    return result.passed() ? points : 0;
  }
  if (!result.passed()) throw Error("gave a score to a case that it rejected");
  if (rule == ValidatorScore::forbidden) throw Error("gave a score, but this group takes none");
  if (score && multiplier) throw Error("gave both a score and a multiplier");
  if (multiplier && rule == ValidatorScore::required) throw Error("gave a multiplier, not a score");
  if (multiplier || rule == ValidatorScore::share) {
    const double share = multiplier ? *multiplier : *score;
    if (share < 0 || exceeds(share, test.whole_share)) {
      const bool may_be_points = !multiplier && test.whole_share == 1;
      throw Error("gave the multiplier {}, outside 0 to {}{}", share, test.whole_share,
                  may_be_points ? "; a testlib checker that scores out of 100 needs `constants: "
                                  "{full_points: 100}` in problem.yaml"
                                : "");
    }
    return share >= test.whole_share ? points : share * points / test.whole_share;
  }
  if (rule == ValidatorScore::bounded && (*score < 0 || exceeds(*score, points))) {
    throw Error("gave the score {}, outside 0 to {}", *score, points);
  }
  return *score;
}

Verdict verdict_of_group(const TestGroup& group, std::span<const Mark> marks) {
  const auto has = [&](Verdict verdict) {
    return std::ranges::find(marks, verdict, &Mark::verdict) != marks.end();
  };
  if (group.verdict_rule == VerdictRule::always_accept) return Verdict::AC;
  if (group.accepts_if_any_accepted && has(Verdict::AC)) return Verdict::AC;
  if (group.verdict_rule == VerdictRule::worst_error) {
    for (const Verdict worst : {Verdict::RTE, Verdict::MLE, Verdict::TLE, Verdict::OLE}) {
      if (has(worst)) return worst;
    }
  }
  const auto first =
      std::ranges::find_if(marks, [](const Mark& mark) { return mark.verdict != Verdict::AC; });
  return first == marks.end() ? Verdict::AC : first->verdict;
}

double score_of_group(const TestGroup& group, std::span<const Mark> marks, Verdict verdict) {
  if (group.aggregation == Aggregation::all_or_nothing) {
    return verdict == Verdict::AC ? group.max_score.value_or(0) : 0;
  }
  if (marks.empty()) return 0;
  if (group.aggregation == Aggregation::min) return std::ranges::min(marks, {}, &Mark::score).score;
  if (group.aggregation == Aggregation::max) return std::ranges::max(marks, {}, &Mark::score).score;
  long double sum = 0;
  for (const Mark& mark : marks) sum += mark.score;
  if (group.aggregation == Aggregation::average) sum /= static_cast<long double>(marks.size());
  // Seven shares of 100/7 are 100, not a hair beside it.
  const auto total = static_cast<double>(sum);
  const double whole = std::round(total);
  return std::abs(total - whole) <= 1e-14 * std::abs(whole) ? whole : total;
}

/// A testlib checker's points may well be partial, so where none are taken only the whole can pass.
void refuse_unscored_points(const Problem& problem,
                            std::vector<std::optional<CaseResult>>& results) {
  const auto is_testlib = [](const Validator& one) { return one.protocol == Protocol::testlib; };
  if (std::ranges::none_of(problem.deciders(), is_testlib)) return;
  for (const TestGroup& group : groups_of(problem)) {
    if (problem.is_scoring && group.validator_score != ValidatorScore::forbidden) continue;
    for (const auto& [is_group, index] : group.members) {
      if (is_group) continue;
      std::optional<CaseResult>& result = results[index];
      if (!result || !result->passed() || !result->score) continue;
      const double points = *std::exchange(result->score, std::nullopt);
      if (points == problem.cases[index].whole_share) continue;
      result->verdict = Verdict::JE;
      result->message = fmt::format(
          "the checker gave {} points, but {}; make it accept or reject", points,
          problem.is_scoring ? "this group takes no partial score" : "the tests have none");
    }
  }
}

class GroupScorer {
 public:
  GroupScorer(const Problem& problem, std::vector<std::optional<CaseResult>> results,
              const ScoringPrograms& programs)
      : problem_(problem),
        programs_(programs),
        groups_(groups_of(problem)),
        results_(std::move(results)),
        counted_(results_.size()),
        marks_(groups_.size()) {}

  SubmissionResult run(bool keep_all) {
    const Outcome whole = fold_group(0);
    result_.verdict = whole.mark.verdict;
    result_.message = whole.reason;
    // A failure of the judge is worth no number at all.
    if (problem_.is_scoring && result_.verdict != Verdict::JE) result_.score = whole.mark.score;
    if (keep_all && !problem_.is_scoring && result_.verdict != Verdict::JE)
      check_unreached_groups();
    for (std::size_t index = 0; index < results_.size(); ++index) {
      if (results_[index] && (keep_all || counted_[index])) {
        result_.cases.push_back(std::move(*results_[index]));
      }
    }
    std::ranges::move(static_results_, std::back_inserter(result_.cases));
    return std::move(result_);
  }

 private:
  struct Outcome {
    Mark mark;
    /// The message of the case that decided a rejection.
    std::string reason;
  };

  /// Their cases are kept, and may earn a share of a mark.
  void check_unreached_groups() {
    for (std::size_t index = 0; index < groups_.size(); ++index) {
      if (groups_[index].static_check && !marks_[index])
        static_results_.push_back(programs_.check_source(groups_[index]));
    }
  }

  Outcome fold_case(CaseResult& result, const TestCase& test, ValidatorScore rule) {
    if (!result.verdict) {
      if (!problem_.is_scoring) return {};
      return {{Verdict::JE}, fmt::format("{} has no answer, so it cannot be scored", result.name)};
    }
    double score = 0;
    try {
      if (result.verdict != Verdict::JE) score = score_of_case(result, test, rule);
    } catch (const Error& error) {
      result.verdict = Verdict::JE;
      result.message = fmt::format("the validator {}", error.what());
    }
    if (result.passed()) return {{Verdict::AC, score}};
    return {{*result.verdict, test.rejected_points}, result.message};
  }

  Outcome fold_member(const TestGroup& group, TestGroup::Member member) {
    if (member.is_group) return fold_group(member.index);
    counted_[member.index] = true;
    const TestCase& test = problem_.cases[member.index];
    if (!results_[member.index]) throw Error("{} was not judged", test.name);
    return fold_case(*results_[member.index], test, group.validator_score);
  }

  std::vector<Outcome> fold_members(const TestGroup& group) {
    std::vector<Outcome> outcomes;
    if (group.static_check) {
      const std::optional<double> points = group.static_check->points;
      CaseResult& result = static_results_.emplace_back(programs_.check_source(group));
      const Outcome outcome = fold_case(result, {.points = points.value_or(0)},
                                        points ? group.validator_score : ValidatorScore::ignored);
      if (points) outcomes.push_back(outcome);
      if (!points && !result.passed()) return {outcome};
    }
    for (const auto& member : group.members) {
      const bool is_rejected = !outcomes.empty() && outcomes.back().mark.verdict != Verdict::AC;
      if (is_rejected && group.stops_at_rejection) break;
      Outcome outcome = fold_member(group, member);
      if (!member.is_group || groups_[member.index].counts) outcomes.push_back(std::move(outcome));
    }
    return outcomes;
  }

  Outcome combine(const TestGroup& group, const std::vector<Outcome>& outcomes) const {
    std::vector<Mark> marks;
    for (const Outcome& outcome : outcomes) {
      if (outcome.mark.verdict == Verdict::JE) return outcome;
      marks.push_back(outcome.mark);
    }
    Mark mark;
    if (group.grader_arguments && !marks.empty()) {
      mark = programs_.grade(group, marks);
    } else {
      mark.verdict = verdict_of_group(group, marks);
      mark.score = score_of_group(group, marks, mark.verdict);
    }
    const bool is_low = group.min_score && exceeds(*group.min_score, mark.score);
    const bool is_high = group.max_score && exceeds(mark.score, *group.max_score);
    if (mark.verdict == Verdict::AC && !marks.empty() && (is_low || is_high)) {
      throw Error("data/{} scored {}, which is outside its range", group.name, mark.score);
    }
    const auto cause = std::ranges::find(marks, mark.verdict, &Mark::verdict) - marks.begin();
    return {mark, cause < std::ssize(marks) ? outcomes[cause].reason : ""};
  }

  /// The rejection that keeps a group from being run, if there is one.
  std::optional<Outcome> blocker_of(const TestGroup& group) const {
    for (const std::size_t index : group.prerequisites) {
      const Verdict verdict = marks_[index] ? marks_[index]->verdict : Verdict::WA;
      if (verdict == Verdict::AC) continue;
      return Outcome{{verdict}, fmt::format("{} needs {}", group.name, groups_[index].name)};
    }
    return std::nullopt;
  }

  Outcome fold_group(std::size_t index) {
    const TestGroup& group = groups_[index];
    const std::size_t row = result_.groups.size();
    const bool is_listed = index != 0 && problem_.is_scoring;
    if (is_listed) result_.groups.emplace_back();
    std::optional<Outcome> outcome = blocker_of(group);
    try {
      if (!outcome) outcome = combine(group, fold_members(group));
    } catch (const Cancelled&) {
      throw;
    } catch (const Error& error) {
      outcome = {{Verdict::JE}, error.what()};
    }
    const Mark mark = *(marks_[index] = outcome->mark);
    if (is_listed) result_.groups[row] = {group.name, mark.verdict, mark.score, group.max_score};
    return *outcome;
  }

  const Problem& problem_;
  const ScoringPrograms& programs_;
  std::vector<TestGroup> groups_;
  std::vector<std::optional<CaseResult>> results_;
  std::vector<CaseResult> static_results_;
  std::vector<bool> counted_;
  std::vector<std::optional<Mark>> marks_;
  SubmissionResult result_;
};

std::optional<double> highest_score_of(const Problem& problem, const TestGroup& group) {
  if (group.max_score) return group.max_score;
  if (group.grader_arguments || group.validator_score == ValidatorScore::required) return {};
  std::vector<Mark> marks;
  for (const auto& member : group.members) {
    if (member.is_group && !problem.groups[member.index].counts) continue;
    const auto score = member.is_group ? highest_score_of(problem, problem.groups[member.index])
                                       : problem.cases[member.index].points;
    if (!score) return std::nullopt;
    marks.push_back({Verdict::AC, *score});
  }
  return score_of_group(group, marks, Verdict::AC);
}

}  // namespace

SubmissionResult score_submission(const Problem& problem,
                                  std::vector<std::optional<CaseResult>> results,
                                  const ScoringPrograms& programs, bool keep_all) {
  refuse_unscored_points(problem, results);
  SubmissionResult result = GroupScorer(problem, std::move(results), programs).run(keep_all);
  result.max_score = highest_score(problem);
  return result;
}

std::string static_check_name(const TestGroup& group) { return group.name + "/static-validation"; }

std::optional<double> highest_score(const Problem& problem) {
  if (!problem.is_scoring || problem.groups.empty()) return std::nullopt;
  return highest_score_of(problem, problem.groups[0]);
}

NeededCases::NeededCases(const Problem& problem)
    : groups_(groups_of(problem)), states_(groups_.size()), case_places_(problem.cases.size()) {
  for (std::size_t index = 0; index < groups_.size(); ++index) {
    const auto& members = groups_[index].members;
    states_[index].end = members.size();
    for (std::size_t position = 0; position < members.size(); ++position) {
      const auto& [is_group, member] = members[position];
      (is_group ? states_[member].place : case_places_[member]) = {index, position};
    }
    for (const std::size_t needed : groups_[index].prerequisites) {
      states_[needed].dependents.push_back(index);
    }
  }
}

void NeededCases::note_failure(std::size_t case_index) { reject_member(case_places_[case_index]); }

bool NeededCases::contains(std::size_t case_index) const {
  for (Place place = case_places_[case_index];; place = states_[place.group].place) {
    if (place.position >= states_[place.group].end) return false;
    if (place.group == 0) return true;
  }
}

void NeededCases::reject_member(Place place) {
  const TestGroup& group = groups_[place.group];
  std::size_t& end = states_[place.group].end;
  if (group.stops_at_rejection) end = std::min(end, place.position + 1);
  if (!group.may_forgive()) reject_group(place.group);
}

void NeededCases::reject_group(std::size_t group) {
  GroupState& state = states_[group];
  if (std::exchange(state.is_rejected, true)) return;
  for (const std::size_t dependent : state.dependents) {
    states_[dependent].end = 0;
    reject_group(dependent);
  }
  if (group != 0 && groups_[group].counts) reject_member(state.place);
}

}  // namespace judge
