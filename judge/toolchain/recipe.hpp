// The commands that compile and run one unit.
#pragma once

#include "toolchain/prebuilt.hpp"

namespace judge {

struct Recipe {
  const Unit& unit;
  const Installation& tools;
  bool is_checked = false;
  /// The folder of its Prebuilt, if that is ready.
  std::optional<fs::path> warm;

  /// It has no arguments if there is nothing to compile.
  Command to_compile(const Listing& listing) const;
  /// `folder` holds the built program, and `files` its sources. For `is_brief`, see
  /// Program::brief_pattern.
  Command to_run(const fs::path& folder, const std::string& files, bool is_brief) const;
  std::optional<Prebuilt> wanted_prebuilt() const;

  Command command(const Words& words, Placeholders values, bool is_brief = true) const;
};

}  // namespace judge
