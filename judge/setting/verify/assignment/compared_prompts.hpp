// With `stdin: 3 4`, a program never waits at its second prompt. That prompt is then compared
// despite `prompts: ignore`, and a student who words it otherwise fails.
#pragma once

#include <string>
#include <vector>

#include "judging/case_judge.hpp"

namespace judge {

/// Warnings of the first few tests on which that happens to one of the model's prompts.
std::vector<std::string> find_compared_prompts(CaseJudge& case_judge, const ProgramSource& model);

}  // namespace judge
