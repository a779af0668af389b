// A class's submissions as they arrive, sorted into who handed in what.
#pragma once

#include <string>
#include <vector>

#include "base/fd.hpp"
#include "classroom/intake/lms_names.hpp"

namespace judge {

struct SubmittedFile {
  /// Relative, as the student had it. Empty for a folder that holds the student's files.
  fs::path name;
  fs::path location;
  /// Above 0 if Canvas may have numbered the name. A later upload's is higher.
  long long upload = 0;
};

/// A student's latest attempt.
struct HandIn {
  std::string id;
  std::string name;
  bool late = false;
  /// Absent unless the names give it.
  std::optional<std::int64_t> time;
  std::size_t attempts = 1;
  /// There are several attempts, whose times cannot be read.
  bool is_order_unknown = false;
  std::vector<SubmittedFile> files;
  /// The names of the files in earlier attempts.
  std::vector<fs::path> earlier_names;
  /// See return_name_for().
  std::string return_name;
};

struct Download {
  Layout layout = Layout::plain;
  /// In the order of their names, and then of their ids, which are unique.
  std::vector<HandIn> hand_ins;
};

/// Reads a folder, or an archive, which it unpacks into `scratch`. The paths in `not_students` are
/// passed over. Finding nobody is an error.
Download read_download(const fs::path& submissions, const fs::path& scratch,
                       const std::vector<fs::path>& not_students = {});

/// A class of one, whose files are in `folder`.
Download download_of_one(const fs::path& folder);

/// A file's name without its extension, or without both of those in .tar.gz.
std::string bare_stem(const fs::path& file);

}  // namespace judge
