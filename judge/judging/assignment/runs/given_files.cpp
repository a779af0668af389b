#include "judging/assignment/runs/given_files.hpp"

#include <set>

#include "judging/compare.hpp"

namespace judge {

std::vector<NamedExcerpt> excerpts_of_files(const TestCase& test) {
  constexpr std::size_t most_shown = 8;
  if (!test.files) return {};
  std::set<fs::path> files;
  for (const auto& entry : fs::recursive_directory_iterator(*test.files)) {
    if (entry.is_regular_file()) files.insert(entry.path());
  }
  std::vector<NamedExcerpt> excerpts;
  for (const fs::path& file : files) {
    if (excerpts.size() == most_shown) break;
    excerpts.push_back(
        {file.lexically_relative(*test.files), excerpt_of(FileReader::raw(Fd::open(file)))});
  }
  return excerpts;
}

}  // namespace judge
