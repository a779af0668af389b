// Writes results among a teacher's own files without ever destroying one.
//
// A journal holds the digest of every file written, entered before the file appears. A file whose
// digest is not there was made or edited by someone else, and is moved aside, never replaced.
#pragma once

#include <array>
#include <functional>
#include <map>
#include <set>
#include <string>

#include "base/files.hpp"
#include "base/temp_dir.hpp"
#include "judging/engine.hpp"

namespace judge {

/// Where grading keeps its own state within an output folder.
fs::path state_folder(const fs::path& out);
fs::path shards_folder(const fs::path& out);
/// The teacher's own file, which a run only ever adds to.
fs::path adjustments_file(const fs::path& out);
/// Holds a numbered copy of each earlier run whose marks a later one changed.
fs::path earlier_folder(const fs::path& out);

inline constexpr const char* feedback_zip_name = "feedback.zip";
/// What a run writes for the teacher.
inline constexpr std::array class_file_names{"grades.csv",  "gradebook.csv", "results.json",
                                             "report.html", "feedback",      feedback_zip_name};

/// One run's own part of the state folder, locked against other runs. Each shard has one, and so a
/// database, to itself.
class GradingWorkspace {
 public:
  GradingWorkspace(const fs::path& out, const std::string& name);

  fs::path store_folder() const { return folder_ / "store"; }
  /// Removes the results stored by this run's earlier tries, and by all runs that are not going on.
  void forget_results() const;
  /// Removed with this object or, after a crash, by the next run.
  const fs::path& scratch() const { return scratch_->path(); }

 private:
  fs::path folder_;
  Fd lock_;
  std::optional<TempDir> scratch_;
};

class OutputFolder {
 public:
  /// `observer` is warned of each file that is moved aside.
  OutputFolder(const fs::path& folder, Observer& observer);

  /// `name` is relative to the folder, or absolute. The file is replaced atomically.
  void write(const fs::path& name, const std::function<void(const Fd&)>& fill);
  void write(const fs::path& name, std::string_view content);

  /// Removes a file that an earlier run wrote, or moves it aside if it was edited since.
  void withdraw(const fs::path& name);
  /// Removes the files beneath `folder` that earlier runs wrote and this one has not, unless they
  /// were edited.
  void prune(const fs::path& folder);
  /// Drops from the journal what no longer matters.
  void finish();

 private:
  std::string journal_name(const fs::path& file) const;
  bool is_ours(const std::string& name, const std::string& digest) const;
  void move_aside(const fs::path& file);

  fs::path folder_;
  Observer& observer_;
  Fd journal_;
  /// Digests by name. Names within the folder are relative, so that it can be moved.
  std::map<std::string, std::set<std::string>> earlier_;
  std::map<std::string, std::string> written_;
};

}  // namespace judge
