#include "toolchain/project/project_file.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "toolchain/detect.hpp"

namespace judge {

bool ProjectFile::is_unit_test() const {
  return outline.uses_test_framework &&
         (linkage_of(language) != Linkage::python || is_named_like_a_test(name));
}

std::vector<ProjectFile> read_project(std::vector<ProjectFile> files,
                                      const LanguageTable& languages) {
  Bytes total;
  for (ProjectFile& file : files) {
    file.name = composed(file.name.native());
    const Fd opened = Fd::open(file.location);
    try {
      const SourceFiles start{{file.name, {opened.read(Bytes{256})}}};
      file.language = &detect_language(start, {}, languages);
    } catch (const MissingLanguage&) {
      // Compilers write files with these endings too.
      file.is_foreign = !name_matches(file.name, {"*.d", "*.mod"}) || files.size() == 1;
    } catch (const Unbuildable&) {
      file.language = nullptr;
    }
    if (!file.is_code()) continue;
    total = total + opened.size();
    check_source_size(total);
    file.content = without_byte_order_mark(opened.read(opened.size()));
    file.outline = outline_of(file.name, file.language, file.content);
    file.standing = standing_of(file.name);
  }
  return files;
}

ProjectFiles pointers_to(std::span<const ProjectFile> files) {
  ProjectFiles pointers;
  pointers.reserve(files.size());
  for (const ProjectFile& file : files) pointers.push_back(&file);
  return pointers;
}

std::string names_of(const ProjectFiles& files) {
  constexpr std::size_t most_named = 4;
  std::vector<std::string> names;
  for (std::size_t i = 0; i < std::min(files.size(), most_named); ++i) {
    names.push_back(files[i]->name);
  }
  const std::size_t more = files.size() - names.size();
  return join(names, ", ") + (more > 0 ? " and " + std::to_string(more) + " more" : "");
}

}  // namespace judge
