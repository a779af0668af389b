#include "classroom/saved_result.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/files.hpp"

namespace judge {

SavedResult::SavedResult(const SubmissionResult& result, const fs::path& file)
    : SavedResult(result, [file] {
        auto saved = decode<SubmissionResult>(read_file(file, gib(4)));
        if (!saved) throw Error("{}: was changed while grading; grade again", file.native());
        return std::move(*saved);
      }) {
  write_file(file, encode(result));
}

SavedResult::SavedResult(const SubmissionResult& result, std::function<SubmissionResult()> loader)
    : loader_(std::move(loader)),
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
}

}  // namespace judge
