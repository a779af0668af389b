#include "setting/verify/verification.hpp"

#include <algorithm>

namespace judge {

bool VerifiedSubmission::is_remembered() const {
  return result && std::ranges::any_of(result->cases, &CaseResult::remembered);
}

Seconds VerifiedSubmission::slowest() const {
  if (!result || result->cases.empty()) return {};
  return std::ranges::max_element(result->cases, {}, &CaseResult::cpu)->cpu;
}

bool Verification::is_broken() const {
  return !failure.empty() || std::ranges::any_of(submissions, [](const VerifiedSubmission& row) {
    return row.result && row.result->verdict == Verdict::JE;
  });
}

bool Verification::passes(const Check& check) const {
  return check.errors.empty() && (!is_strict || check.warnings.empty());
}

bool Verification::ok() const {
  return !is_broken() && std::ranges::all_of(submissions, &VerifiedSubmission::as_expected) &&
         std::ranges::all_of(checks, [&](const Check& check) { return passes(check); });
}

}  // namespace judge
