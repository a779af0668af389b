#pragma once

#include "problem/problem.hpp"
#include "toolchain/language.hpp"

namespace judge {

/// Writes a program that has the solution's files and is built like it, but does nothing.
void write_empty_program(const fs::path& solution, const fs::path& folder,
                         const LanguageTable& languages);

}  // namespace judge
