#include "toolchain/project/project_file.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "toolchain/detect.hpp"
#include "toolchain/project/notebook.hpp"

namespace judge {
namespace {

void read_notebook(ProjectFile& file) {
  try {
    file.content = notebook_code(file.name, Fd::open(file.location));
    file.name = script_name_of(file.name);
    file.is_from_notebook = true;
  } catch (const Unbuildable& fault) {
    file.fault = fault.what();
  }
}

}  // namespace

Fd ProjectFile::open() const { return is_from_notebook ? Fd::sealed(content) : Fd::open(location); }

bool ProjectFile::is_unit_test() const {
  return outline.uses_test_framework &&
         (linkage_of(language) != Linkage::python || is_named_like_a_test(name));
}

bool ProjectFile::may_hide_code() const {
  if (name_matches(name, {"*.ipynb", "*.pyw", "*.*.txt"})) return true;
  const bool is_text = name_matches(name, {"*.txt", "*.rtf"}) || !name.has_extension();
  if (!is_text || is_code() || is_build_file(name) || name_matches(name, {"README*"})) return false;
  static const RE2 code(
      R"(#include\s*[<"]|\bdef \w+\(|\b(input|print|printf|println|console\.log) ?\(|\becho "?\$)");
  const std::string start = without_byte_order_mark(open().read(kib(64)));
  return start.find('\0') == std::string::npos && RE2::PartialMatch(start, code);
}

std::vector<ProjectFile> read_project(std::vector<ProjectFile> files,
                                      const LanguageTable& languages) {
  Bytes total;
  for (ProjectFile& file : files) {
    file.name = composed(file.name.native());
    if (is_notebook(file.name)) read_notebook(file);
    file.standing = standing_of(file.name);
    const Fd opened = file.open();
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
  }
  return files;
}

std::vector<ProjectFile> unread_files(const Locations& locations) {
  std::vector<ProjectFile> files;
  files.reserve(locations.size());
  for (const auto& [name, location] : locations) files.push_back({name, location});
  return files;
}

std::string fault_among(const ProjectFiles& files) {
  const ProjectFiles faulty =
      files_where(files, [](const ProjectFile& file) { return !file.fault.empty(); });
  return faulty.empty() ? "" : faulty.front()->fault;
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
    fs::path name = files[i]->name;
    names.push_back(files[i]->is_from_notebook ? name.replace_extension(".ipynb") : name);
  }
  const std::size_t more = files.size() - names.size();
  return join(names, ", ") + (more > 0 ? " and " + std::to_string(more) + " more" : "");
}

}  // namespace judge
