#include "toolchain/project/users_folder.hpp"

#include "toolchain/project/choose_program.hpp"

namespace judge {

std::optional<FolderChoice> choose_in_users_folder(const BuildRequest& request,
                                                   const LanguageTable& languages) {
  if (!request.is_users_own || request.is_jury || !fs::is_directory(request.source)) {
    return std::nullopt;
  }
  const fs::path folder = fs::canonical(request.source);
  // The folder may itself be a package that its files import by name.
  const fs::path top = fs::exists(folder / "__init__.py") ? folder.filename() : "";
  std::vector<ProjectFile> listed;
  for (const auto& [name, location] : list_own_files(folder)) {
    listed.push_back({top / name, location});
  }
  const std::vector<ProjectFile> files = read_project(listed, languages);
  ChoiceRules rules{request.problem_name, request.allowed_languages, request.includes,
                    request.main};
  if (request.language) rules.languages = {languages.named(*request.language).family};
  const Choice choice = choose_program(pointers_to(files), rules, languages);
  if (choice.finding == Finding::no_program) return std::nullopt;
  if (choice.finding == Finding::rivals) {
    throw Error("{}: {}; name one with --main", request.source.native(), choice.trouble);
  }
  Locations chosen;
  for (const auto& [file, place] : choice.files) chosen[place] = file->location;
  return FolderChoice{read_files(chosen), choice.entry_point, choice.doubt};
}

}  // namespace judge
