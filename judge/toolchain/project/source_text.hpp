// Quick looks at source code, to tell a project's programs from its other files.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace judge {

using WordSet = std::set<std::string, std::less<>>;

/// With slashes as in C, or with a hash as in Python.
enum class Comments { slashes, hash };

struct ScannedSource {
  /// The text with spaces in place of its comments and literals, so that all else keeps its place.
  std::string code;
  /// What stands between the quotes of each literal, as views of the text.
  std::vector<std::string_view> literals;
};

ScannedSource scan_source(std::string_view text, Comments comments = Comments::slashes);

bool is_identifier_letter(char c);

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
