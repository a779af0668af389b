#include "classroom/saved_result.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/files.hpp"

namespace judge {

SavedResult::SavedResult(const SubmissionResult& result, fs::path file)
    : file_(std::move(file)),
      verdict_(result.verdict),
      is_flawless_(verdict_ == Verdict::AC &&
                   std::ranges::none_of(result.cases, &CaseResult::failed)),
      cases_remembered_(std::ranges::count(result.cases, true, &CaseResult::remembered)),
      cases_run_(result.cases.size() - cases_remembered_) {
  for (const CaseResult& test : result.cases) {
    if (!test.failed()) continue;
    ++cases_failed_;
    if (!test.would_pass_with.empty()) ++would_pass_with_[test.would_pass_with];
  }
  write_file(file_, encode(result));
}

SubmissionResult SavedResult::load() const {
  std::optional<SubmissionResult> result = decode<SubmissionResult>(read_file(file_, gib(4)));
  if (!result) throw Error("{}: was changed while grading; grade again", file_.native());
  return std::move(*result);
}

}  // namespace judge
