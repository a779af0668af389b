// The commands that compile and run one unit.
#pragma once

#include "toolchain/prebuilt.hpp"

namespace judge {

struct BuildPlan {
  const Unit& unit;
  const Installation& tools;
  bool is_checked = false;
  /// Absent until what wanted_prebuilt() names has been made.
  std::optional<fs::path> prebuilt_folder;

  /// It has no arguments if there is nothing to compile.
  Command to_compile(const InputListing& listing) const;
  /// `folder` holds the built program, and `files` its sources.
  Command to_run(const fs::path& folder, const std::string& files) const;
  std::optional<Prebuilt> wanted_prebuilt() const;

  /// A compiler is brief, and a program may not be.
  Command command(const Words& words, Placeholders values, bool is_brief = true) const;
  /// What "{flags}" stands for.
  Words flags() const;
};

}  // namespace judge
