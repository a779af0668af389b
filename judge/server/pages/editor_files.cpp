#include "server/pages/editor_files.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "base/text_file.hpp"
#include "problem/language_codes.hpp"
#include "server/queue/starting_files.hpp"
#include "toolchain/project/file_names.hpp"

namespace judge::server {
namespace {

constexpr Bytes largest_edited_file = kib(256);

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

}  // namespace

std::pair<std::string_view, std::string_view> editor_partial() {
  return {
      "editor",
#include "server/pages/embedded/editor.html.inc"
  };
}

std::pair<std::string_view, std::string_view> chooser_partial() {
  return {
      "chooser",
#include "server/pages/embedded/chooser.html.inc"
  };
}

std::optional<std::string> as_editable(std::string_view content) {
  std::string text = replace_all(replace_all(content, byte_order_mark, ""), "\r\n", "\n");
  if (text.size() > largest_edited_file.count || printable(text) != text) return std::nullopt;
  return text;
}

bool is_allowed(const Language& language, const Problem& problem) {
  return problem.languages.empty() ||
         std::ranges::any_of(problem.languages, [&](const std::string& code) {
           return code == language.code || plain_language_code(code) == language.family;
         });
}

std::string editor_file_name(const Language& language) {
  return (language.entry == EntryKind::java_class ? "Main" : "main") + language.extensions.front();
}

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
    const std::string name = editor_file_name(language);
    if ((names.empty() || fits_pattern(name, names.front())) && endings.insert(ending).second)
      files.push_back({name, language.name});
  }
  return files;
}

}  // namespace judge::server
