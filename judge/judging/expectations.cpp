#include "judging/expectations.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "problem/glob.hpp"

namespace judge {
namespace {

bool is_among(const VerdictCodes& codes, Verdict verdict) {
  return codes.contains(std::string(to_string(verdict))) ||
         ((verdict == Verdict::MLE || verdict == Verdict::OLE) && codes.contains("RTE")) ||
         (verdict == Verdict::OLE && codes.contains("WA"));
}

std::string either_of(const VerdictCodes& codes) {
  return join(std::vector<std::string>(codes.begin(), codes.end()), " or ");
}

std::string scope_of(const Expectation& rule) {
  return rule.scope.empty() ? "" : " in " + rule.scope;
}

std::optional<std::string> breach_of_verdicts(const Expectation& rule,
                                              const SubmissionResult& result) {
  if (is_among(rule.sufficient, result.verdict)) return std::nullopt;
  if (result.verdict == Verdict::CE) return "it does not compile";
  if (!rule.permitted) {
    return fmt::format("it gets {}, but {} expects {}", to_string(result.verdict), rule.origin,
                       either_of(rule.sufficient));
  }
  bool has_required = rule.required.empty();
  for (const CaseResult& test : result.cases) {
    if (!test.verdict || !matches_glob(rule.scope, test.name)) continue;
    if (!is_among(*rule.permitted, *test.verdict)) {
      return fmt::format("{} gets {}, but {} permits only {}{}{}", test.name,
                         to_string(*test.verdict), rule.origin, either_of(*rule.permitted),
                         test.message.empty() ? "" : ": ", test.message);
    }
    has_required = has_required || is_among(rule.required, *test.verdict);
  }
  if (has_required) return std::nullopt;
  return fmt::format("no case{} gets {}, which {} requires", scope_of(rule),
                     either_of(rule.required), rule.origin);
}

/// The submission's score, or those of the outermost groups in the rule's scope.
std::vector<double> scores_in_scope(const Expectation& rule, const SubmissionResult& result) {
  if (rule.scope.empty() && result.score) return {*result.score};
  std::vector<double> scores;
  for (const GroupResult& group : result.groups) {
    const std::string parent = fs::path(group.name).parent_path();
    if (matches_glob(rule.scope, group.name) &&
        (parent.empty() || !matches_glob(rule.scope, parent))) {
      scores.push_back(group.score);
    }
  }
  return scores;
}

std::optional<std::string> breach_of_score(const Expectation& rule,
                                           const SubmissionResult& result) {
  const auto [low, high] = *rule.score;
  const auto scores = scores_in_scope(rule, result);
  if (scores.empty()) return fmt::format("there is no score{} for {}", scope_of(rule), rule.origin);
  for (const double score : scores) {
    constexpr double rounding = 1e-6;
    if (score >= low - rounding && score <= high + rounding) continue;
    return fmt::format("it scores {:g}{}, but {} expects {:g}{}", score, scope_of(rule),
                       rule.origin, low, low == high ? "" : fmt::format(" to {:g}", high));
  }
  return std::nullopt;
}

bool leaves_rule_open(const Expectation& rule, Verdict verdict) {
  const bool lacks_required = !rule.required.empty() && !is_among(rule.required, verdict);
  if (!rule.sufficient.empty()) return lacks_required;
  return lacks_required || !rule.scope.empty() || !rule.message.empty() ||
         rule.permitted != Expectation().permitted;
}

}  // namespace

std::optional<std::string> find_breach(const Expectation& rule, const SubmissionResult& result) {
  if (auto breach = breach_of_verdicts(rule, result)) return breach;
  if (auto breach = rule.score ? breach_of_score(rule, result) : std::nullopt) return breach;
  const auto has_message = [&](const CaseResult& test) {
    return test.message.find(rule.message) != std::string::npos &&
           matches_glob(rule.scope, test.name);
  };
  if (rule.message.empty() || std::ranges::any_of(result.cases, has_message)) return std::nullopt;
  return fmt::format("no case{} has the message \"{}\", which {} requires", scope_of(rule),
                     rule.message, rule.origin);
}

bool leaves_rules_open(const JurySubmission& submission, const CaseResult& failure) {
  const auto is_broken = [&](const Expectation& rule) {
    return rule.permitted && !is_among(*rule.permitted, *failure.verdict) &&
           matches_glob(rule.scope, failure.name);
  };
  return std::ranges::none_of(submission.expectations, is_broken) &&
         std::ranges::any_of(submission.expectations, [&](const Expectation& rule) {
           return leaves_rule_open(rule, *failure.verdict);
         });
}

}  // namespace judge
