#include "toolchain/project/data_files.hpp"

#include <algorithm>

#include "base/files.hpp"
#include "base/unicode.hpp"

namespace judge {

ProjectFiles data_files_for(const ProjectFiles& program, const ProjectFiles& files) {
  const ProjectFiles data = files_where(files, [](const ProjectFile& file) {
    return !file.is_code() && !file.is_foreign &&
           !name_matches(file.name, {"*.class", "*.o", "*.exe", "*.pyc"});
  });
  if (data.empty()) return {};
  WordSet names;
  WordSet words;
  bool lists_folders = false;
  for (const ProjectFile* file : program) {
    const ScannedSource scanned = scan_source(file->content, syntax_of(file->language));
    for (const std::string_view literal : scanned.literals) {
      const std::string folded = case_folded(literal);
      names.insert(folded.substr(folded.find_last_of("/\\") + 1));
      names.merge(file_names_in(folded));
      words.merge(identifiers_in(folded));
    }
    for (const char* sign :
         {"listdir", "iterdir", "glob(", "opendir", "listFiles", "directory_iterator"}) {
      lists_folders = lists_folders || scanned.code.find(sign) != std::string::npos;
    }
    if (file->language == nullptr) continue;
    if (file->language->family == "bash") names.merge(file_names_in(case_folded(scanned.code)));
    // It says whether the files are modules.
    if (file->language->family == "javascript") names.insert("package.json");
  }
  return files_where(data, [&](const ProjectFile& file) {
    const fs::path name = case_folded(file.name.filename().native());
    // The code may put a name together, as in "level" + n + ".txt".
    const std::string stem = name.stem();
    const bool is_put_together =
        name.has_extension() && words.contains(name.extension().native().substr(1)) &&
        words.contains(stem.substr(0, stem.find_last_not_of("0123456789") + 1));
    const bool is_listed =
        lists_folders && words.contains(case_folded(file.name.parent_path().filename().native()));
    return names.contains(name.native()) || is_put_together || is_listed;
  });
}

}  // namespace judge
