#include "judging/missing_grader.hpp"

#include <algorithm>

#include "base/files.hpp"
#include "base/text.hpp"
#include "toolchain/project/project_file.hpp"
#include "toolchain/unit.hpp"

namespace judge {
namespace {

// Outside C and C++, a library may have a main function too.
bool is_grader(const ProjectFile& file) {
  return file.outline.can_start &&
         (linkage_of(file.language) == Linkage::c || is_named_main(file.name) ||
          name_matches(file.name.stem(), {"grader", "stub"}));
}

Words languages_with_grader(const BuildRequest& submission, const LanguageTable& languages) {
  Words codes;
  for (const auto& [code, folder] : submission.includes) {
    if (code == "default") continue;
    const auto files = read_project(unread_files(list_jurys_files(folder)), languages);
    if (std::ranges::any_of(files, is_grader)) codes.push_back(code);
  }
  return codes;
}

bool unit_reads_input(const Unit& unit) {
  return std::ranges::any_of(unit.files, [&](const auto& file) {
    return outline_of(file.first, unit.language, file.second.content).reads_input;
  });
}

}  // namespace

std::optional<std::string> describe_missing_grader(const BuildRequest& submission,
                                                   const LanguageTable& languages) {
  if (submission.is_jury) return std::nullopt;
  try {
    const Words served = languages_with_grader(submission, languages);
    if (served.empty()) return std::nullopt;
    const Unit unit = make_unit(submission, languages);
    const auto is_served = [&](const std::string& code) {
      return code == unit.language->code || code == unit.language->family;
    };
    if (std::ranges::any_of(served, is_served) || unit_reads_input(unit)) return std::nullopt;
    return fmt::format(
        "the program reads no input, and the problem has no grader to call it in {}, only in {}",
        unit.language->name, join(served, ", "));
  } catch (const Unbuildable&) {
    // No grader would help, as when the problem does not allow the language.
    return std::nullopt;
  }
}

}  // namespace judge
