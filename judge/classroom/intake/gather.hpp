// Everything that one student handed in, as a flat list of files.
#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "classroom/intake/download.hpp"

namespace judge {

struct GatheredFiles {
  /// An archive's files lie beneath a folder named after it.
  std::vector<SubmittedFile> files;
  std::vector<std::string> notes;
  /// The names of the links that were not followed.
  std::vector<fs::path> links;
  /// What could not be read, and why.
  std::vector<std::string> faults;
  /// By the location of one of `files`: the name of an earlier upload that it replaced, and that
  /// differs from it.
  std::map<fs::path, fs::path> earlier_versions;
};

/// Undoes Canvas's numbering, unless that would lose one of `problem_names`; opens the student's
/// archives into `scratch`; and leaves out litter, and links that lead away from the student's
/// files. Passing a limit is a fault, and leaves no files.
GatheredFiles gather_files(const HandIn& hand_in, const fs::path& scratch,
                           std::span<const std::string> problem_names);

}  // namespace judge
