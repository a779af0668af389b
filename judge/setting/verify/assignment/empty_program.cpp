#include "setting/verify/assignment/empty_program.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "setting/solution_copies.hpp"
#include "toolchain/project/notebook.hpp"

namespace judge {
namespace {

/// "{class}" stands for the file's name without its extension.
struct EmptySource {
  std::string_view family;
  std::string_view with_main;
  std::string_view without_main;
};

// In any other language an empty file will do, or else the program shows as CE.
constexpr auto empty_sources = std::to_array<EmptySource>({
    {"c", "int main(void) { return 0; }\n", "typedef int nothing;\n"},
    {"cpp", "int main() {}\n", "typedef int nothing;\n"},
    {"java", "public class {class} { public static void main(String[] args) {} }\n",
     "public class {class} {}\n"},
    {"python3", "print(end=\"\")\n", "def unused():\n    pass\n"},
    {"kotlin", "fun main() {}\n", "\n"},
    {"rust", "fn main() {}\n", "\n"},
    {"go", "package main\n\nfunc main() {}\n", "package main\n"},
    {"csharp", "class Empty { static void Main() {} }\n", "\n"},
});

// Which of several modules starts the program is told by which imports which.
std::string imports_never_run(const ProjectFile& file, const std::vector<ProjectFile>& files) {
  std::string text;
  for (const fs::path& module : file.outline.references) {
    const auto is_it = [&](const ProjectFile& other) {
      return other.name.stem() == module.filename();
    };
    if (std::ranges::any_of(files, is_it))
      text += fmt::format("def unused():\n    import {}\n", module.filename().native());
  }
  return text;
}

std::string emptied(const ProjectFile& file, const std::vector<ProjectFile>& files, bool is_alone) {
  if (file.language == nullptr) return "\n";
  const auto* source =
      std::ranges::find(empty_sources, file.language->family, &EmptySource::family);
  if (source == empty_sources.end()) return "\n";
  const bool is_python = linkage_of(file.language) == Linkage::python;
  const bool starts = file.outline.can_start || (is_python && is_alone);
  std::string text = replace_all(starts ? source->with_main : source->without_main, "{class}",
                                 file.name.stem().native());
  if (const std::string& package = file.outline.package; !package.empty())
    return fmt::format("package {};\n{}", package.substr(0, package.size() - 1), text);
  return is_python ? text + imports_never_run(file, files) : text;
}

}  // namespace

void write_empty_program(const fs::path& solution, const fs::path& folder,
                         const LanguageTable& languages) {
  const std::vector<ProjectFile> files = read_part(solution, languages);
  const bool is_alone = std::ranges::count_if(files, &ProjectFile::is_code) == 1;
  const auto is_shell = [](const ProjectFile& file) {
    return file.language != nullptr && file.language->family == "bash";
  };
  const bool has_other_sources = std::ranges::any_of(files, [&](const ProjectFile& file) {
    return (file.is_code() || file.is_foreign) && !is_shell(file);
  });
  for (const ProjectFile& file : files) {
    const fs::path copy = folder / file.name;
    // A script among compiled sources is part of the build.
    const bool builds = is_shell(file) && has_other_sources;
    if (is_notebook(file.name)) {
      write_file(script_name_of(copy), "print(end=\"\")\n");
    } else if (file.is_code() && !builds) {
      write_file(copy, emptied(file, files, is_alone));
    } else {
      write_file(copy, Fd::open(file.location));
    }
    if (fs::exists(copy) && is_executable(file.location)) make_executable(copy);
  }
}

}  // namespace judge
