#pragma once

#include "judging/result.hpp"
#include "problem/problem.hpp"

namespace judge {

/// The start of the first few files that a test puts in the working folder, as Evidence::files.
std::vector<NamedExcerpt> excerpts_of_files(const TestCase& test);

}  // namespace judge
