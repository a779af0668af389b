#pragma once

#include <functional>
#include <map>
#include <string>

#include "base/fd.hpp"
#include "judging/result.hpp"

namespace judge {

/// A submission's result, kept elsewhere so that a class's results are never all in memory.
class SavedResult {
 public:
  /// Writes `file`, which must outlive every copy of this object.
  SavedResult(const SubmissionResult& result, const fs::path& file);
  /// For a result that is kept already, and that `loader` gives again.
  SavedResult(const SubmissionResult& result, std::function<SubmissionResult()> loader);

  SubmissionResult load() const { return loader_(); }

  Verdict verdict() const { return verdict_; }
  /// It compiled, and failed no case.
  bool is_flawless() const { return is_flawless_; }
  std::size_t cases_run() const { return cases_run_; }
  std::size_t cases_remembered() const { return cases_remembered_; }
  std::size_t cases_failed() const { return cases_failed_; }
  /// How many of the failed cases would pass with each setting.
  const std::map<std::string, std::size_t>& would_pass_with() const { return would_pass_with_; }

 private:
  std::function<SubmissionResult()> loader_;
  Verdict verdict_;
  bool is_flawless_;
  std::size_t cases_remembered_;
  std::size_t cases_run_;
  std::size_t cases_failed_ = 0;
  std::map<std::string, std::size_t> would_pass_with_;
};

}  // namespace judge
