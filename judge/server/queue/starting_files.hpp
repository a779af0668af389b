// The files that students download to start from.
#pragma once

#include "problem/problem.hpp"
#include "toolchain/sources.hpp"

namespace judge::server {

/// A package's attachments, or an assignment's starter/ and provided/ laid over each other. Throws
/// Error if its handout would be refused for them, as they give the solution or a hidden test away.
Locations starting_files_of(const Problem& problem, const LanguageTable& languages);

/// By their names within it. A link could lead to the solution, so none is followed.
Locations plain_files_beneath(const fs::path& folder);

}  // namespace judge::server
