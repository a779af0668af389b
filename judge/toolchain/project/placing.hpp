// The names that a project's files have within its program.
#pragma once

#include <vector>

#include "toolchain/project/project_file.hpp"

namespace judge {

struct ChosenFile {
  const ProjectFile* file = nullptr;
  /// Its name within the program, which is unique there, and has no wrapper folders.
  fs::path place;
};

/// The folders that all the files have in common, short of one that has a name in `kept`.
fs::path wrapper_of(const ProjectFiles& files, const WordSet& kept);
/// The files, each in a place of its own beneath that wrapper.
std::vector<ChosenFile> placed(const ProjectFiles& files, const WordSet& kept = {});

/// Such a folder is no wrapper.
WordSet packages_imported_by(const ProjectFiles& files);

}  // namespace judge
