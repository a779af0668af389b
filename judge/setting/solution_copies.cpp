#include "setting/solution_copies.hpp"

#include <algorithm>

#include "base/files.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "toolchain/project/versions.hpp"

namespace judge {

std::vector<ProjectFile> read_part(const fs::path& folder, const LanguageTable& languages) {
  std::vector<ProjectFile> files;
  for (const auto& [name, location] : list_jurys_files(folder)) {
    fs::path& known_as = files.emplace_back(ProjectFile{name, location}).name;
    // An assignment takes words.py.txt, as Notepad saves it, for words.py.
    const fs::path meant = authors_name(name);
    if (name_matches(name, {"*.txt"}) && !name_matches(meant, {"*.txt"}))
      known_as.replace_filename(meant);
  }
  return read_project(std::move(files), languages);
}

SolutionCopies find_solution_copies(const Problem& problem, const Locations& handed_out,
                                    const LanguageTable& languages) {
  if (!problem.assignment->solution) return {};
  // Line ends and indentation may differ.
  std::multimap<std::vector<std::string>, fs::path> names_by_words;
  for (const auto& [name, location] : handed_out) {
    if (fs::file_size(location) <= mib(1).count)
      names_by_words.emplace(split_words(without_byte_order_mark(read_file(location))), name);
  }
  SolutionCopies copies;
  bool keeps_some = false;
  bool gives_some = false;
  for (const ProjectFile& file : read_part(*problem.assignment->solution, languages)) {
    if (!file.is_code() || trim(file.content).empty()) continue;
    const auto [first, last] = names_by_words.equal_range(split_words(file.content));
    (first == last ? keeps_some : gives_some) = true;
    for (auto copy = first; copy != last; ++copy) {
      if (is_header(file.name) && copy->second.filename() == file.name.filename()) continue;
      copies.warnings.push_back(fmt::format(
          "{} is the same as solution/{}; if students are meant to have it, keep it only in "
          "provided/",
          copy->second.native(), file.name.native()));
    }
  }
  copies.is_whole = gives_some && !keeps_some;
  return copies;
}

}  // namespace judge
