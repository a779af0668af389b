// Picks, from a project's files, the one program and what it needs. Both `run` and `grade` do.
//
// What is certain is settled here. What is only likely comes with a doubt, which a program dispels
// by passing every case.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "toolchain/project/placing.hpp"
#include "toolchain/project/rivals.hpp"

namespace judge {

enum class ChoiceKind { program, no_program, rivals };

struct Choice {
  ChoiceKind finding = ChoiceKind::program;
  /// Why there is no one program.
  std::string trouble;
  /// Why a failure might not be the author's. Empty if the choice is certain.
  std::string doubt;
  /// The file that starts the program is first. With rivals, all of the code.
  std::vector<ChosenFile> files;
  /// For BuildRequest.
  std::optional<std::string> entry_point;
  /// The source files that were left out, such as the author's tests.
  ProjectFiles passed_over;
  /// What else a teacher may want to know about which files were taken.
  std::vector<std::string> notes;
};

Choice choose_program(const ProjectFiles& files, const ChoiceRules& rules,
                      const LanguageTable& languages);

/// The choice that says why there is no program among `files`.
Choice no_program_in(const ProjectFiles& files);
std::string doubt_about_encoding(const ProjectFiles& files);

/// The source files that each start a program, and are no part of another.
ProjectFiles entries_among(const ProjectFiles& files);

}  // namespace judge
