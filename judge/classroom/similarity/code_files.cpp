#include "classroom/similarity/code_files.hpp"

#include <algorithm>
#include <iterator>

#include "toolchain/project/project_file.hpp"

namespace judge {
namespace {

constexpr Bytes most_code_compared = mib(2);

// What is past the limit is cut from the largest files.
std::vector<CodeFile> code_among(const Locations& locations, const LanguageTable& languages) {
  std::vector<CodeFile> files;
  for (ProjectFile& file : read_project(unread_files(locations), languages)) {
    if (file.is_code()) {
      files.push_back({file.name, std::move(file.content), syntax_of(file.language)});
    } else if (file.is_foreign) {
      files.push_back({file.name, file.open().read(most_code_compared), Syntax::other});
    }
  }
  std::ranges::stable_sort(files, {}, [](const CodeFile& file) { return file.text.size(); });
  std::size_t left = most_code_compared.count;
  for (CodeFile& file : files) {
    file.text.resize(std::min(file.text.size(), left));
    left -= file.text.size();
  }
  std::ranges::sort(files, {}, &CodeFile::name);
  return files;
}

}  // namespace

std::vector<CodeFile> code_files_of(const Work& work, const LanguageTable& languages) {
  Locations locations;
  for (const std::string& name : work.files) locations[name] = work.folder / name;
  return code_among(locations, languages);
}

FingerprintSet starter_fingerprints_of(const Problem& problem, const LanguageTable& languages) {
  std::vector<fs::path> folders;
  folders.reserve(problem.includes.size() + 1);
  for (const auto& [code, folder] : problem.includes) folders.push_back(folder);
  if (problem.assignment && problem.assignment->starter)
    folders.push_back(*problem.assignment->starter);
  std::vector<CodeFile> files;
  for (const fs::path& folder : folders) {
    std::ranges::move(code_among(list_jurys_files(folder), languages), std::back_inserter(files));
  }
  return fingerprint_set_of(files);
}

}  // namespace judge
