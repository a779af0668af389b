// What the names in a submission's code stand for, as far as that shows without a compiler. Where
// it does not show, a name that the student has defined is taken to be the student's.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "judging/assignment/checks/names/tokens.hpp"

namespace judge {

/// {"java", "util", "List"}, or {"std", "sort"}.
using FullName = std::vector<std::string_view>;

/// One word of code, outside the imports.
struct NameUse {
  enum class Owner { library, own_definition, own_variable };

  /// Among the files that were given.
  std::size_t file = 0;
  std::size_t line = 0;
  std::string_view word;
  Owner owner = Owner::library;
  bool is_member = false;
  /// What it may stand for besides the bare word, if it is the library's.
  std::vector<FullName> meanings;
  /// Further ones that rest on an import of everything in a package, which may not have the word.
  std::vector<FullName> guesses;
  /// The language has it without any import.
  bool is_built_in = false;
};

struct TokenisedFile {
  std::string name;
  Tokens tokens;
};

/// The results are views of the files' texts.
std::vector<NameUse> python_name_uses(std::span<const TokenisedFile> files);
/// For C, C++, Java and, as a best guess, the other languages. What the `provided` files define is
/// not the student's, but neither is it taken for a package's name.
std::vector<NameUse> c_like_name_uses(std::span<const TokenisedFile> files,
                                      std::span<const TokenisedFile> provided, Syntax syntax);

/// The words that "." or "::" join from `place` on, which is moved past them.
FullName read_full_name(const Tokens& tokens, std::size_t& place);
FullName extended(FullName name, std::string_view word);
/// Gives `member` the meanings of `whole` with its own word after each.
void inherit_meanings(NameUse& member, const NameUse& whole);

}  // namespace judge
