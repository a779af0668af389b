// Which of a student's files an assignment takes, and under which names.
//
// `grade` takes them into a folder of their own, from which the toolchain takes them again. So
// taking from what was taken changes nothing.
#pragma once

#include "toolchain/project/choose_program.hpp"

namespace judge {

/// What choose_program() does for an assignment.
Choice take_files(const ProjectFiles& files, const ChoiceRules& rules,
                  const LanguageTable& languages);

}  // namespace judge
