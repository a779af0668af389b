#pragma once

#include <string>
#include <vector>

#include "problem/problem.hpp"

namespace judge {

std::vector<std::string> new_assignment_languages();

/// Writes a small assignment that `verify` passes with no test framework, and returns the names of
/// its files. Throws Error if `folder` holds anything.
std::vector<std::string> write_new_assignment(const fs::path& folder, std::string_view language);

/// Whether the tests are no longer those of that small assignment, while the statement still is.
bool has_leftover_statement(const Problem& problem);

}  // namespace judge
