#include "toolchain/project/versions.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "base/files.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "toolchain/detect.hpp"

namespace judge {

namespace {

std::string with_one_extension(const fs::path& name) {
  static const RE2 saved_as_text(
      R"((?i)(\.(?:py|java|c|cc|cpp|h|hpp)|^makefile)\.(?:txt|py|java|c|cpp)$)");
  std::string text = name.filename();
  RE2::Replace(&text, saved_as_text, R"(\1)");
  return text;
}

}  // namespace

fs::path authors_name(const fs::path& name) {
  if (name_matches(name, {"* *", "*(*", "Copy_of_*"})) return plain_name(name);
  return with_one_extension(name);
}

fs::path plain_name(const fs::path& name) {
  static const RE2 decoration(
      R"((?i)^copy[ _]of[ _]|(?:[ _]?\(\d+\)|[ _-]+(?:copy|copia|copie|kopie|old|backup|bak)(?: ?\d+)?)+$)");
  const std::string text = with_one_extension(name);
  std::string stem = fs::path(text).stem();
  RE2::GlobalReplace(&stem, decoration, "");
  return stem.empty() ? text : stem + fs::path(text).extension().native();
}

bool is_version_of(const ProjectFile& file, const fs::path& wanted) {
  static const RE2 ending(R"((?:[ _-]*(?:v?\d+|final|new|fixed|latest|updated)|-[0-9a-f-]{36})*)");
  const fs::path own = case_folded(plain_name(file.name).native());
  const fs::path sought = case_folded(wanted.filename().native());
  if (case_folded(file.name.filename().native()) == sought) return true;
  if (is_makefile(sought)) return is_makefile(own);
  const bool is_same_kind = own.extension() == sought.extension() ||
                            (file.language && extension_in(*file.language, wanted));
  const std::string stem = sought.stem();
  if (!is_same_kind || !own.stem().native().starts_with(stem)) return false;
  const std::string rest = own.stem().native().substr(stem.size());
  const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
  // ex12 is no version of ex1.
  if (!rest.empty() && is_digit(rest.front()) && is_digit(stem.back())) return false;
  return RE2::FullMatch(rest, ending);
}

Latest latest_of(ProjectFiles versions, const fs::path& wanted, const ChoiceRules& rules,
                 const GivenFiles& given) {
  prefer(versions, [&](const ProjectFile& file) { return rules.asks_for(file); });
  prefer(versions, [&](const ProjectFile& file) { return !given.is_untouched(file); });
  prefer(versions, [](const ProjectFile& file) { return file.standing != Standing::old; });
  prefer(versions, [](const ProjectFile& file) { return !is_named_like_a_test(file.name); });
  ProjectFiles best = versions;
  prefer(best, [&](const ProjectFile& file) {
    return case_folded(file.name.filename().native()) == case_folded(wanted.filename().native());
  });
  prefer(best, [](const ProjectFile& file) { return file.standing == Standing::current; });
  prefer(best, [&](const ProjectFile& file) {
    return ("/" / file.name).native().ends_with(("/" / wanted).native());
  });
  prefer(best, [](const ProjectFile& file) { return !file.is_from_notebook; });

  std::set<std::string> texts;
  Latest latest{files_where(
      best, [&](const ProjectFile& file) { return texts.insert(fingerprint_of(file)).second; })};
  const auto other = std::ranges::find_if(
      versions, [&](const ProjectFile* file) { return !texts.contains(fingerprint_of(*file)); });
  if (other != versions.end()) latest.rival = *other;
  return latest;
}

}  // namespace judge
