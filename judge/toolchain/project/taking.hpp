// The state that the ways of taking a student's files for an assignment have in common.
#pragma once

#include "toolchain/project/choose_program.hpp"
#include "toolchain/project/given_files.hpp"

namespace judge {

struct Taking {
  /// All that was handed in, less compiled files and the copies of provided ones.
  ProjectFiles files;
  const ChoiceRules& rules;
  const GivenFiles& given;
  Choice choice;

  bool has(const ProjectFile& file) const;
  /// The first doubt is the one that stays. Each is a note too.
  void doubt(const std::string& why);
  /// The latest of the versions of the file `wanted`. Notes a doubt or rivals, if there are any.
  const ProjectFile* latest(const ProjectFiles& versions, const fs::path& wanted);
};

/// Takes what `submit` names, by name and by pattern.
void take_submitted(Taking& taking);

/// Takes one version of each of `matches`, which keep their names.
void take_each(Taking& taking, ProjectFiles matches);

/// Takes all the code that calls and suites might use, and its data.
void take_library(Taking& taking);

/// Takes the folder in which a build command is to run. `all` has the copies of provided files too.
void take_build_folder(Taking& taking, const ProjectFiles& all);

/// Whether a test framework would load the file of its own accord, or in place of a part of itself.
bool could_take_over_tests(const ProjectFile& file);

}  // namespace judge
