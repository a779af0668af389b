#include "server/queue/starting_files.hpp"

#include "problem/formats/icpc/entries.hpp"
#include "setting/export/handout/handout_files.hpp"
#include "setting/solution_copies.hpp"

namespace judge::server {

Locations starting_files_of(const Problem& problem, const LanguageTable& languages) {
  if (!problem.assignment) return plain_files_beneath(problem.root / "attachments");
  HandoutFiles handout(problem);
  Locations files;
  for (const auto& folder : {problem.assignment->starter, problem.assignment->provided}) {
    if (!folder) continue;
    handout.add(*folder);
    for (const auto& [name, file] : handout.files()) {
      if (is_within(file, *folder)) files[file.lexically_relative(*folder)] = file;
    }
  }
  if (find_solution_copies(problem, handout.files(), languages).is_whole) {
    throw Error(
        "starter/ and provided/ hold a copy of every source file in solution/; take the answers "
        "out of them");
  }
  return files;
}

Locations plain_files_beneath(const fs::path& folder) {
  Locations files;
  if (fs::is_symlink(folder)) return files;
  for (const fs::directory_entry& entry : icpc::visible_entries(folder)) {
    const fs::path name = entry.path().filename();
    if (entry.is_regular_file() && !entry.is_symlink()) files[name] = entry.path();
    if (!entry.is_directory()) continue;
    for (const auto& [inner, file] : plain_files_beneath(entry.path())) files[name / inner] = file;
  }
  return files;
}

}  // namespace judge::server
