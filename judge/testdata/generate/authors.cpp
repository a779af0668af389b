#include "testdata/generate/authors.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/text_file.hpp"
#include "testdata/generate/package_files.hpp"

namespace judge {
namespace {

constexpr std::string_view author_sign = "author ";

}  // namespace

std::vector<std::string> read_authors(const fs::path& root) {
  std::vector<std::string> names;
  if (!fs::is_regular_file(root / ledger_name)) return names;
  const std::string text = read_text(root / ledger_name, mib(512));
  for (const std::string_view line : split(text, '\n')) {
    if (line.starts_with(author_sign)) names.emplace_back(line.substr(author_sign.size()));
  }
  return names;
}

std::string author_lines(const std::vector<std::string>& names) {
  std::string lines;
  for (const std::string& name : names) lines += fmt::format("{}{}\n", author_sign, name);
  return lines;
}

}  // namespace judge
