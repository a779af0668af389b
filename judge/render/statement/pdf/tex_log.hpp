// What TeX's log means to the author of a statement.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "render/statement/pdf/tex_live.hpp"
#include "render/statement/statement.hpp"

namespace judge {

/// Where the files of a TexJob came from.
struct TexSources {
  /// Takes the blame for whatever has no better place.
  fs::path file;
  /// What the author wrote, and what it has become in text.tex.
  SourceText written;
  SourceText text;
  std::map<std::string, SourceLine> pictures;
};

/// Throws StatementMistake, or MissingTool, for the first error of a failed run.
[[noreturn]] void throw_tex_failure(const TexRun& run, const TexSources& sources);

/// What is amiss on the pages of a run that succeeded: unknown labels, and text that leaves the
/// paper.
std::vector<StatementMistake> warnings_in(const TexRun& run, const TexSources& sources);

}  // namespace judge
