#include "toolchain/project/given_files.hpp"

#include "base/files.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"

namespace judge {
namespace {

// Any of make's names for its file hides the others.
std::string replaced_name(const fs::path& name) {
  return is_makefile(name) ? "makefile" : case_folded(name.filename().native());
}

}  // namespace

GivenFiles::GivenFiles(const ChoiceRules& rules, const LanguageTable& languages)
    : build_text_(rules.assignment->build_command.value_or("")) {
  if (const auto provided = rules.includes.find("default"); provided != rules.includes.end()) {
    for (const auto& [name, location] : list_jurys_files(provided->second)) {
      provided_names_.insert(replaced_name(name));
      provided_folders_.insert(fs::path(name).parent_path().filename());
      if (is_makefile(name)) build_text_ += "\n" + Fd::open(location).read(mib(1));
    }
    // Each package has its own.
    provided_names_.erase("__init__.py");
  }
  if (!rules.assignment->starter) return;
  for (const ProjectFile& file :
       read_project(unread_files(list_jurys_files(*rules.assignment->starter)), languages)) {
    starter_fingerprints_.insert(fingerprint_of(file));
  }
}

bool GivenFiles::replaces(const fs::path& name) const {
  return provided_names_.contains(replaced_name(name));
}

bool GivenFiles::is_untouched(const ProjectFile& file) const {
  const std::string fingerprint = fingerprint_of(file);
  return fingerprint == sha256("") || starter_fingerprints_.contains(fingerprint);
}

std::string fingerprint_of(const ProjectFile& file) {
  const std::string text =
      file.is_code() ? file.content : Fd::open(file.location).read(most_source_bytes);
  return sha256(trim(replace_all(text, "\r\n", "\n")));
}

}  // namespace judge
