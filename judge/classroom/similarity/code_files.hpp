// The code that is compared. Data, documents and build files are not.
#pragma once

#include <vector>

#include "classroom/similarity/fingerprints.hpp"
#include "classroom/student.hpp"
#include "problem/problem.hpp"
#include "toolchain/language.hpp"

namespace judge {

/// In the order of their names, whatever became of the work.
std::vector<CodeFile> code_files_of(const Work& work, const LanguageTable& languages);

/// Of all the code that the problem gives to students.
FingerprintSet starter_fingerprints_of(const Problem& problem, const LanguageTable& languages);

}  // namespace judge
