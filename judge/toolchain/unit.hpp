// Decides what there is to compile: the language, the files and where the program starts.
#pragma once

#include <set>

#include "toolchain/additions.hpp"
#include "toolchain/language.hpp"
#include "toolchain/sources.hpp"

namespace judge {

/// See `driver` and `is_library` in BuildRequest.
enum class Purpose { program, driven, library };

/// An assignment's own, in place of the language's.
struct BuildCommands {
  std::string build;
  std::string run;
  /// The files that no run needs in its working folder.
  std::set<std::string> build_only;
};

struct Unit {
  /// For a jury's program with `build` or `run` scripts, the language that scripts may count on.
  const Language* language = nullptr;
  bool is_scripted = false;
  SourceFiles files;
  /// The names of those in the language. A library of headers has none.
  Words sources;
  /// A file's or a class's name, if the language starts from one.
  std::string entry;
  /// The script that `entry` runs, if that was added only to set the search path.
  std::string wrapped_entry;
  /// The user's own names of the files that had to be renamed, by their new ones.
  std::map<std::string, std::string> renamed;
  Purpose purpose = Purpose::program;
  Additions additions;
  /// Sources that are compiled as C before a C++ unit is, and the entry whose flags they get.
  Words c_sources;
  const Language* c_language = nullptr;
  /// Taken from `sources` and from `c_sources`, because another file includes them.
  Words included_sources;
  Words included_c_sources;
  /// The assignment's flags are then meant for `c_sources`.
  bool is_c_with_cpp_driver = false;
  std::optional<BuildCommands> commands;
  /// Where files of the user's library were looked for, whether or not they were there.
  std::set<fs::path> library_places;
  /// Its first header opens with bits/stdc++.h, which may therefore be read before the source.
  bool opens_with_standard_library = false;
};

/// Throws Unbuildable; MissingLanguage for a language that the table lacks; or Error if the user's
/// own folder holds rival programs.
Unit make_unit(const BuildRequest& request, const LanguageTable& table,
               const OwnLibrary* library = nullptr);

}  // namespace judge
