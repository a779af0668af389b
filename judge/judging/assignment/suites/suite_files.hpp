// Which of an assignment's files a suite gets. suites.hpp declares suite_files().
#pragma once

#include <set>
#include <string>

#include "judging/case_judge.hpp"
#include "toolchain/sources.hpp"

namespace judge {

/// Whether a suite in `language` would import, include or compile a file of this name.
bool is_suite_code(const fs::path& name, const Language& language);

/// Those of suite_files(), and beside the suite those of its entry's `files`.
Locations files_built_with_suite(CaseJudge& case_judge, const TestCase& test);

/// The files that students write, as far as `submit`, the solution and the starter name them.
std::set<std::string> files_asked_for(const Assignment& assignment);

}  // namespace judge
