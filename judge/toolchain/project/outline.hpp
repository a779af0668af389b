// What one source file gives to a program and takes from it, in the same terms for every language.
#pragma once

#include <string>
#include <vector>

#include "base/fd.hpp"
#include "toolchain/language.hpp"
#include "toolchain/project/source_text.hpp"

namespace judge {

/// How a language's files find each other. In the `other` ones, all files are built together.
enum class Linkage { c, java, python, script, other };

/// A header has no language.
Linkage linkage_of(const Language* language);

struct Outline {
  /// It has a main function, or is a script that does something when run.
  bool can_start = false;
  /// Its main function is under an #if.
  bool may_not_start = false;
  /// The class to start from, in the languages that name one.
  std::string main_class;
  /// It has a word such as "scanf" or "input". Errs towards yes.
  bool reads_input = false;
  bool uses_test_framework = false;
  /// It loads code by names that it makes up as it runs.
  bool loads_by_name = false;
  /// It has bytes outside its comments that are not UTF-8.
  bool has_legacy_text = false;
  std::string package;
  /// The names by which other files use it.
  WordSet offers;
  /// The functions that it has a body for.
  WordSet functions;
  /// What no other file of a program may define too.
  WordSet definitions;
  /// The names that it uses, and those of them that it declares without defining.
  WordSet mentions;
  WordSet expects;
  /// Those that it declares at its top level, where a header's `expects` has all its words.
  WordSet prototypes;
  /// What it includes, or the Python modules that it imports.
  std::vector<fs::path> references;
};

Outline outline_of(const fs::path& name, const Language* language, std::string_view text);

/// Whether a Python file says which encoding it is in.
bool declares_encoding(std::string_view text);

}  // namespace judge
