#include "toolchain/project/placing.hpp"

#include <set>

#include "base/files.hpp"
#include "toolchain/project/python_source.hpp"

namespace judge {

fs::path wrapper_of(const ProjectFiles& files, const WordSet& kept) {
  if (files.empty()) return {};
  fs::path common = files.front()->name.parent_path();
  for (const ProjectFile* file : files) {
    while (!common.empty() && !is_within(file->name.parent_path(), common)) {
      common = common.parent_path();
    }
  }
  fs::path wrapper;
  for (const fs::path& part : common) {
    if (kept.contains(part.native())) break;
    wrapper /= part;
  }
  return wrapper;
}

WordSet packages_imported_by(const ProjectFiles& files) {
  WordSet packages;
  for (const ProjectFile* file : files) {
    if (linkage_of(file->language) != Linkage::python) continue;
    for (const fs::path& module : file->outline.references) {
      packages.insert((is_relative_import(module) ? file->name.parent_path() : module).filename());
    }
  }
  return packages;
}

std::vector<ChosenFile> placed(const ProjectFiles& files, const WordSet& kept) {
  const fs::path wrapper = wrapper_of(files, kept);
  std::vector<ChosenFile> chosen;
  std::set<fs::path> taken;
  for (const ProjectFile* file : files) {
    fs::path place = wrapper.empty() ? file->name : file->name.lexically_relative(wrapper);
    // Two uploads may have one name.
    while (!taken.insert(place).second) place = "other" / place;
    chosen.push_back({file, place});
  }
  return chosen;
}

}  // namespace judge
