// Runs TeX Live's programs in the sandbox.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "judging/engine.hpp"

namespace judge {

/// Names and contents.
using FileSet = std::map<std::string, std::string>;

/// All that pdfLaTeX is given.
struct TexJob {
  /// What follows \documentclass and is slow to read. It is compiled once, with the class.
  std::string compiled_preamble;
  /// main.tex, which goes on from there, and all that it reads.
  FileSet files;
  /// A folder of fonts, whose name identifies its content.
  std::optional<CacheEntry> fonts;
};

struct TexRun {
  /// If it failed, how it ended, to follow a program's name.
  std::optional<std::string> failure;
  /// It was ended from outside, so its log may be cut short.
  bool was_stopped = false;
  std::string log;
  std::string pdf;
  std::string aux;
};

/// One pass. Those that succeed are cached. Throws MissingTool.
TexRun run_pdflatex(Engine& engine, const TexJob& job);

/// A request to run `arguments`, of which the first is looked up in PATH, with `files` in its
/// folder. They must outlive it. Throws MissingTool, which names Debian's `packages`.
RunRequest tool_request(std::vector<std::string> arguments, const FileSet& files,
                        std::string_view packages);

}  // namespace judge
