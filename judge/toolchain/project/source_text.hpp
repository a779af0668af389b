// Quick looks at source code, to tell a project's programs from its other files.
#pragma once

#include <set>
#include <string>
#include <string_view>

#include "toolchain/scanner.hpp"

namespace judge {

using WordSet = std::set<std::string, std::less<>>;

/// The names and single marks of scanned code, as views of it.
class CodeTokens {
 public:
  explicit CodeTokens(std::string_view code) : rest_(code) {}

  /// Empty at the end.
  std::string_view next();
  std::string_view peek() const { return CodeTokens(*this).next(); }

 private:
  std::string_view rest_;
};

/// Whether scanned code has a function of that name, at any depth.
bool has_function(std::string_view code, std::string_view name);

WordSet identifiers_in(std::string_view text);
/// The words that have the form name.extension.
WordSet file_names_in(std::string_view text);

/// In one letter case and without punctuation or spaces: "lab2" for "Lab-2".
std::string squeezed(std::string_view name);

}  // namespace judge
