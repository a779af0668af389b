// Which of a C or C++ submission's files, and which standard headers, some calls need to see.
#pragma once

#include <set>

#include "judging/assignment/calls/c_declarations.hpp"
#include "judging/assignment/calls/call_program.hpp"

namespace judge::calls {

enum class CLayout {
  /// The sources that define what is called are included, so that it may be static or undeclared.
  needed_sources,
  /// For a header with definitions in it, which only one compilation may see.
  all_sources,
  /// For sources that cannot share a compilation.
  headers_only,
};

class CFiles {
 public:
  explicit CFiles(const Unit& unit);

  struct Choice {
    Words included;
    /// The sources that are not compiled by themselves.
    Words left_out;
    bool includes_whole_library = false;
  };

  Choice choose(const WordSet& words, CLayout layout) const;
  /// Whether the sources that `needed_sources` includes add nothing to the meaning of calls that
  /// build with `headers_only`. Errs towards no.
  bool headers_suffice(const WordSet& words) const;
  /// Static variables of one name stay apart, which C would merge without a word.
  std::string include_lines_for(const Words& included, const WordSet& words) const;
  /// The lines that bring in the names from the standard library that the calls use.
  std::string library_lines(const WordSet& words, const WordSet& bare_words) const;
  /// The names of the standard library's functions that the submission defines itself.
  Words redefined_functions() const;
  bool has_function(std::string_view name) const;

 private:
  struct File {
    std::string code;
    /// It is meant to be compiled by itself.
    bool is_source = false;
    bool has_main = false;
    WordSet functions;
    /// Its types and variables at the top level, and the static ones among those.
    WordSet names;
    WordSet statics;
    WordSet top_level_words;
    /// See CCode.
    Words overloads;
    /// It, and all that it includes by any route.
    std::set<std::string> reach;
  };

  static void read_top_level(File& file);
  CCode code_of(const std::set<std::string>& names) const;
  bool defines(const std::string& word) const;
  bool is_only_a_program(const std::string& name) const;
  Words roots_for(const WordSet& words, CLayout layout) const;

  const Unit& unit_;
  std::map<std::string, File> files_;
};

}  // namespace judge::calls
