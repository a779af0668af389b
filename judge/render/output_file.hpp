// The rule for a file that an option such as --out names: it may be new, or what an earlier run
// wrote there. It is never one of the command's inputs, nor any other file of the user's.
#pragma once

#include <span>

#include "base/cache.hpp"

namespace judge {

enum class OutputKind { zip, junit, verification_page, picture, statement_page, statement_pdf };

/// Throws Error if `file` may not be written. `inputs` are the files and folders that the command
/// reads. Links are followed. Call it before the work, so that none is wasted.
void require_replaceable(const Cache& cache, const fs::path& file, OutputKind kind,
                         std::span<const fs::path> inputs = {});

/// Writes `file` if require_replaceable() allows it.
void write_output(Cache& cache, const fs::path& file, OutputKind kind, std::string_view content);

}  // namespace judge
