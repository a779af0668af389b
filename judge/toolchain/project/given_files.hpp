// What an assignment gives its students, by which their own work is told from their copies of it.
#pragma once

#include "toolchain/project/rivals.hpp"

namespace judge {

class GivenFiles {
 public:
  /// The rules are an assignment's.
  GivenFiles(const ChoiceRules& rules, const LanguageTable& languages);

  /// Whether a provided file takes the place of one of that name, in any folder and letter case.
  bool replaces(const fs::path& name) const;
  /// Whether the file is empty, or just as in the starter.
  bool is_untouched(const ProjectFile& file) const;
  /// The build command, and the provided Makefile if there is one.
  const std::string& build_text() const { return build_text_; }
  const WordSet& provided_folders() const { return provided_folders_; }

 private:
  WordSet provided_names_;
  WordSet provided_folders_;
  WordSet starter_fingerprints_;
  std::string build_text_;
};

/// The same for two files that differ only in how an editor saved them.
std::string fingerprint_of(const ProjectFile& file);

}  // namespace judge
