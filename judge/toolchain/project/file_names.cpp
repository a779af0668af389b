#include "toolchain/project/file_names.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <cctype>
#include <span>
#include <tuple>

#include "base/files.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "toolchain/project/python_source.hpp"
#include "toolchain/project/source_text.hpp"

namespace judge {
namespace {

bool lies_in(const fs::path& name, std::initializer_list<const char*> folders) {
  return std::ranges::any_of(name.parent_path(),
                             [&](const fs::path& part) { return name_matches(part, folders); });
}

// "main", "old" and "2" for MainOld2 and for main_old-2.
std::vector<std::string> words_of_name(std::string_view name) {
  std::string spaced;
  for (const unsigned char c : name) {
    const unsigned char last = spaced.empty() ? ' ' : spaced.back();
    const bool starts_word = (std::isupper(c) != 0 && std::islower(last) != 0) ||
                             (std::isdigit(c) != 0) != (std::isdigit(last) != 0);
    if (starts_word) spaced += ' ';
    spaced += static_cast<char>(std::ispunct(c) != 0 ? ' ' : c);
  }
  return split_words(spaced);
}

bool has_word(const fs::path& name, std::initializer_list<const char*> patterns) {
  return std::ranges::any_of(words_of_name(name.native()),
                             [&](const std::string& word) { return name_matches(word, patterns); });
}

// How many parts, from the end, two names share.
int shared_ending(fs::path a, fs::path b) {
  int count = 0;
  for (; a.has_filename() && a.filename() == b.filename(); ++count) {
    a = a.parent_path();
    b = b.parent_path();
  }
  return count;
}

std::vector<fs::path> listed_under(const std::map<std::string, std::vector<fs::path>>& index,
                                   const std::string& key) {
  const auto found = index.find(key);
  if (found == index.end()) return {};
  const std::span<const fs::path> all = found->second;
  const auto first = all.first(std::min(all.size(), most_namesakes));
  return {first.begin(), first.end()};
}

}  // namespace

bool is_litter(const fs::path& location) {
  const auto exists = [](const fs::path& marker) {
    std::error_code unreadable;
    return fs::exists(fs::symlink_status(marker, unreadable));
  };
  // Beginners keep their code in the folder of a virtual environment, so only its own parts go.
  const fs::path above = location.parent_path();
  const bool is_installed = name_matches(location, {"bin", "Scripts", "lib", "lib64", "include",
                                                    "share", "pyvenv.cfg"}) &&
                            exists(above / "pyvenv.cfg");
  const bool is_built = exists(location / "CMakeCache.txt") && !exists(location / "CMakeLists.txt");
  return is_installed || is_built || exists(location / "conda-meta") || is_clutter(location) ||
         name_matches(location,
                      {"node_modules", "site-packages", "*.egg-info", "CMakeFiles", "cmake-build-*",
                       "_deps", "googletest*", "Catch2", "gradlew", "mvnw", "*.swp", "*.bak",
                       "*.orig", "*.dSYM", "*.xcodeproj", "tempCodeRunnerFile.*"});
}

Standing standing_of(const fs::path& name) {
  const fs::path bare = fs::path(name).replace_extension();
  if (has_word(bare, {"old", "backup", "backups", "bak"}) ||
      lies_in(name, {"build", "target", "obj", "dist", "out"})) {
    return Standing::old;
  }
  const bool is_copy =
      has_word(bare, {"copy", "copia", "copie", "kopie", "kopia", "starter", "skeleton", "template",
                      "handout", "provided", "original"}) ||
      name_matches(bare, {"*([0-9])", "*([0-9][0-9])", "* [0-9]"});
  return is_copy ? Standing::copy : Standing::current;
}

bool is_named_like_a_test(const fs::path& name) {
  return has_word(name.stem(), {"test", "tests", "tester", "testing", "unittest*", "spec"}) ||
         name_matches(name.stem(), {"conftest", "gen", "generator"}) ||
         lies_in(name, {"test", "tests", "__tests__"});
}

bool is_named_main(const fs::path& name) { return name_matches(name.stem(), {"main", "__main__"}); }

bool is_build_file(const fs::path& name) {
  return name_matches(name, {"CMakeLists.txt", "Makefile", "pom.xml", "build.gradle*", "*.mf",
                             "project.properties", "*.vcxproj", "*.cbp", "package.json",
                             "pyproject.toml", "setup.py", "noxfile.py", "*.config.js"});
}

bool is_makefile(const fs::path& name) { return name_matches(name, {"Makefile", "GNUmakefile"}); }

bool have_like_endings(const fs::path& a, const fs::path& b) {
  const auto both = [&](std::initializer_list<const char*> patterns) {
    return name_matches(a, patterns) && name_matches(b, patterns);
  };
  return both({"*.h", "*.hpp", "*.hh", "*.hxx"}) || both({"*.cpp", "*.cc", "*.cxx"});
}

bool is_pattern(std::string_view name) { return name.find_first_of("*?[") != name.npos; }

bool fits_pattern(const fs::path& name, const fs::path& pattern) {
  if (!pattern.has_parent_path()) return name_matches(name, {pattern.c_str()});
  // "**/" stands for no folder, too.
  const std::string ending = "*/" + replace_all(pattern.native(), "**/", "*");
  return fnmatch(ending.c_str(), ("/" / name).c_str(), FNM_CASEFOLD) == 0;
}

int nearness(const fs::path& file, const fs::path& from) {
  constexpr int deeper_than_any = 100;
  const fs::path folder = file.parent_path();
  const fs::path other = from.parent_path();
  const auto parting =
      std::mismatch(folder.begin(), folder.end(), other.begin(), other.end()).first;
  return static_cast<int>(deeper_than_any * std::distance(folder.begin(), parting) -
                          std::distance(parting, folder.end()));
}

void FileFinder::add(const fs::path& name) {
  names_.insert(name);
  by_file_name_[case_folded(name.filename().native())].push_back(name);
  if (name_matches(name, {"*.py"})) {
    by_module_name_[python_module_of(name).filename()].push_back(name);
  }
}

std::vector<fs::path> FileFinder::included(const fs::path& from, std::string_view written) const {
  const fs::path wanted = replace_all(written, "\\", "/");
  for (const fs::path& folder : {from.parent_path(), fs::path()}) {
    const fs::path place = (folder / wanted).lexically_normal();
    if (place != from && names_.contains(place)) return {place};
  }
  std::vector<fs::path> found =
      listed_under(by_file_name_, case_folded(wanted.filename().native()));
  std::erase(found, from);
  const fs::path folded = case_folded(wanted.native());
  std::ranges::stable_sort(found, {}, [&](const fs::path& name) {
    return std::tuple(-shared_ending(case_folded(name.native()), folded), -nearness(name, from),
                      standing_of(name), name.filename() != wanted.filename());
  });
  return found;
}

std::vector<fs::path> FileFinder::imported(const fs::path& from, const fs::path& module) const {
  const fs::path beside = (from.parent_path() / module).lexically_normal();
  for (const fs::path& place : {beside / "__init__.py", fs::path(beside.native() + ".py")}) {
    if (place != from && names_.contains(place)) return {place};
  }
  std::vector<fs::path> found = listed_under(by_module_name_, module.filename());
  std::erase(found, from);
  std::erase_if(found, [&](const fs::path& name) {
    return shared_ending(python_module_of(name), module) < std::ranges::distance(module);
  });
  std::ranges::stable_sort(found, {}, [&](const fs::path& name) {
    return std::tuple(-nearness(name, from), standing_of(name));
  });
  return found;
}

}  // namespace judge
