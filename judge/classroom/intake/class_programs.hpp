#pragma once

#include <vector>

#include "judging/engine.hpp"
#include "problem/problem.hpp"

namespace judge {

/// Each student's program, from anything that `grade` reads, laid out in `scratch`. Those with none
/// are left out.
std::vector<ProgramSource> class_programs(Engine& engine, const Problem& problem,
                                          const fs::path& submissions, const fs::path& scratch);

}  // namespace judge
