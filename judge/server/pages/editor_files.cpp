#include "server/pages/editor_files.hpp"

#include <algorithm>
#include <set>

#include "problem/language_codes.hpp"
#include "server/queue/starting_files.hpp"
#include "toolchain/project/file_names.hpp"

namespace judge::server {
namespace {

// Empty if any name will do.
std::vector<std::string> names_of_work(const Assignment& assignment) {
  if (!assignment.submit.empty()) return assignment.submit;
  Locations files;
  const auto& example = assignment.starter ? assignment.starter : assignment.solution;
  if (example && (assignment.language || assignment.build_command))
    files = plain_files_beneath(*example);
  std::vector<std::string> names;
  names.reserve(files.size());
  for (const auto& [name, location] : files) names.push_back(name);
  return names;
}

bool is_allowed(const Language& language, const Problem& problem) {
  return problem.languages.empty() ||
         std::ranges::any_of(problem.languages, [&](const std::string& code) {
           return code == language.code || plain_language_code(code) == language.family;
         });
}

}  // namespace

std::vector<EditorFile> editor_files(const Problem& problem,
                                     const std::vector<Language>& installed) {
  const auto names = problem.assignment ? names_of_work(*problem.assignment) : Words();
  if (names.size() == 1 && !is_pattern(names.front())) return {{names.front(), names.front()}};
  if (names.size() > 1) return {};
  std::vector<EditorFile> files;
  // The language is told by the file's ending, so each ending is offered once.
  std::set<std::string> endings;
  for (const Language& language : installed) {
    if (language.extensions.empty() || !is_allowed(language, problem)) continue;
    const std::string& ending = language.extensions.front();
    const std::string name = (language.entry == EntryKind::java_class ? "Main" : "main") + ending;
    if ((names.empty() || fits_pattern(name, names.front())) && endings.insert(ending).second)
      files.push_back({name, language.name});
  }
  return files;
}

}  // namespace judge::server
