// The files that students download to start from.
#pragma once

#include "problem/problem.hpp"
#include "setting/export/handout/handout_files.hpp"

namespace judge::server {

/// A package's attachments, or an assignment's starter/ and provided/ laid over each other. Throws
/// Error if its handout would be refused for them, as they give the solution or a hidden test away.
Locations starting_files_of(const Problem& problem, const LanguageTable& languages);

}  // namespace judge::server
