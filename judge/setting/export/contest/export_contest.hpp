// Exports a whole contest: for another judging system, or as its teams' samples and attachments.
#pragma once

#include "setting/export/export.hpp"
#include "setting/problem_set.hpp"

namespace judge {

struct ExportedProblem : ExportResult {
  std::string label;
  /// Why it is left out, if it is.
  std::string failure;
};

struct ExportedContest {
  std::string name;
  fs::path out;
  /// In the contest's order.
  std::vector<ExportedProblem> problems;
  /// About the contest as a whole.
  std::vector<std::string> warnings;

  std::size_t written() const;
};

/// Whether a contest's export of this name is a zip, and not a folder.
inline bool is_one_zip(const fs::path& out) { return name_matches(out, {"*.zip"}); }

/// Writes contest.yaml, problems.yaml and a folder for each problem: into one zip if `out` is
/// one, and else into that folder, with each problem's zip beside them. If no problem can be
/// exported, nothing is written. Throws Error if the folder is taken or the contest's files are
/// broken.
ExportedContest export_contest(Engine& engine, const ProblemSet& set, const fs::path& out,
                               const ExportOptions& options);

}  // namespace judge
