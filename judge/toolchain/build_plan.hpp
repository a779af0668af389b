// The commands that compile and run one unit.
#pragma once

#include "toolchain/prebuilt.hpp"

namespace judge {

/// Where the table has a C compiler leave its result.
constexpr const char* compiled_file = ".out/program";

struct BuildPlan {
  const Unit& unit;
  const Installation& tools;
  bool is_checked = false;
  /// Absent until what wanted_prebuilt() names has been made.
  std::optional<fs::path> prebuilt_folder;

  /// It has no arguments if there is nothing to compile.
  Command to_compile(const InputListing& listing) const;
  /// The same in steps, for C and C++. The first two leave their results as compiled_file.
  Command to_compile_alone(const std::string& source, const InputListing& listing) const;
  Command to_precompile(const std::string& header, const InputListing& listing) const;
  Command to_link(Words objects, const InputListing& listing) const;
  /// `folder` holds the built program, and `files` its sources.
  Command to_run(const fs::path& folder, const std::string& files) const;
  std::optional<Prebuilt> wanted_prebuilt() const;
  bool can_precompile() const { return !unit.language->precompile.empty() && tools.accepts_flags; }

  /// A compiler is brief, and a program may not be.
  Command command(const Words& words, Placeholders values, bool is_brief = true) const;
  /// What "{flags}" stands for.
  Words flags() const;
};

}  // namespace judge
