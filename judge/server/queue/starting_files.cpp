#include "server/queue/starting_files.hpp"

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

}  // namespace judge::server
