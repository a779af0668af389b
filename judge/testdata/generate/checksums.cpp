#include "testdata/generate/checksums.hpp"

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "base/text_file.hpp"
#include "testdata/generate/package_files.hpp"

namespace judge {

std::optional<Checksums> read_checksums(const fs::path& root) {
  const fs::path file = root / checksums_name;
  if (!fs::exists(file)) return std::nullopt;
  Checksums checksums;
  const std::string text = read_text(file);
  std::size_t number = 0;
  for (const std::string_view line : split(text, '\n')) {
    ++number;
    const std::vector<std::string> words = split_words(line);
    if (words.empty()) continue;
    if (words.size() != 2 || words[0].size() != 64 || !words[1].starts_with("data/")) {
      throw Error(
          "{}:{}: expected a checksum and a path in data/; restore the file, or delete it "
          "and run `judge generate`",
          file.native(), number);
    }
    checksums[words[1].substr(std::string_view("data/").size())] = lowercase(words[0]);
  }
  return checksums;
}

void write_checksums(const fs::path& root, const Checksums& checksums) {
  if (read_checksums(root) == checksums) return;
  std::string text;
  for (const auto& [name, digest] : checksums) text += fmt::format("{}  data/{}\n", digest, name);
  write_file(root / checksums_name, text);
}

}  // namespace judge
