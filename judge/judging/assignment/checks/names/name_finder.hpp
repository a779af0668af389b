// Finds in a submission's code the names that a teacher forbids or requires.
#pragma once

#include <map>
#include <optional>

#include "judging/assignment/checks/names/uses.hpp"

namespace judge {

struct CodePlace {
  std::string file;
  std::size_t line = 0;
};

/// docs/checks.md says how a name may be written, and what counts as its use.
class NameFinder {
 public:
  /// Each file's content by its name.
  using Texts = std::map<std::string, std::string>;

  /// It looks only in the student's `texts`, which must outlive it.
  NameFinder(const Texts& texts, const Texts& provided, Syntax syntax);

  /// The first place where the language's or a library's `name` is used.
  std::optional<CodePlace> find(std::string_view name) const;
  /// Whether the student has defined a function, a type or a constant of that name.
  bool defines(std::string_view name) const;

 private:
  std::optional<CodePlace> find_header(std::string_view header) const;
  std::optional<CodePlace> find_phrase(const Tokens& phrase) const;

  const Texts& texts_;
  Syntax syntax_;
  std::vector<TokenisedFile> files_;
  std::vector<NameUse> uses_;
};

}  // namespace judge
