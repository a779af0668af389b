#include "toolchain/libraries.hpp"

#include <algorithm>

#include "base/hash.hpp"
#include "base/text.hpp"

namespace judge {
namespace {

// From "-I/a", "--extern=x=/a", "-Wl,-rpath,/a", "@/a" and "/a.jar:/b/*".
void add_paths_in(std::string word, std::vector<fs::path>& paths) {
  std::ranges::replace_if(
      word, [](char c) { return std::string_view("=:,;@\"'").find(c) != std::string_view::npos; },
      ' ');
  const Words pieces = split_words(word);
  for (std::string_view piece : pieces) {
    if (piece.starts_with('-')) piece.remove_prefix(std::min(piece.find('/'), piece.size()));
    if (piece.ends_with("/*")) piece.remove_suffix(2);
    while (piece.ends_with('/')) piece.remove_suffix(1);
    if (piece.starts_with('/')) paths.emplace_back(piece);
  }
}

bool holds_no_library(const fs::path& path, const Installation& tools) {
  return path == "/tmp" || path == "/var/tmp" || path == tools.prefix ||
         path == tools.host_prefix || is_within(path, "/dev") || is_within(path, "/proc") ||
         is_within(path, "/sys");
}

// The root of a project that is installed for editing may also hold tests and marks.
std::vector<fs::path> importable_parts(const fs::path& folder) {
  const auto holds = [&](const char* name) { return !file_stamp(folder / name).empty(); };
  const auto signs = {"pyproject.toml", "setup.py"};
  if (holds("__init__.py") || folder.native().ends_with("-packages") ||
      std::ranges::none_of(signs, holds)) {
    return {folder};
  }
  std::vector<fs::path> parts = paths_matching({"{prefix}/*.py", "{prefix}/*.so"}, folder);
  for (const fs::path& file : paths_matching({"{prefix}/*/__init__.py"}, folder)) {
    parts.push_back(file.parent_path());
  }
  return parts;
}

}  // namespace

std::vector<fs::path> paths_made_readable(const Language& language) {
  Words patterns = language.readable;
  std::erase_if(patterns, [](const std::string& each) { return each.starts_with("{prefix}"); });
  return paths_matching(patterns, {});
}

std::vector<fs::path> paths_named_by(const Language& language, const Installation& tools) {
  std::vector<fs::path> paths;
  for (const Words* words :
       {&language.flags, &language.plain_flags, &language.checked_flags, &language.compile,
        &language.compile_server, &language.run, &language.options, &language.full_options,
        &language.brief_options, &language.environment}) {
    for (const std::string& word : expand(*words, {{"prefix", {tools.prefix}}})) {
      add_paths_in(word, paths);
    }
  }
  std::erase_if(paths, [&](const fs::path& path) { return holds_no_library(path, tools); });
  std::ranges::copy(paths_made_readable(language), std::back_inserter(paths));
  return paths;
}

std::vector<fs::path> listed_packages(const Language& language, const Installation& tools,
                                      Cache& cache, FileStates& states) {
  if (language.list_packages.empty()) return {};
  const std::string key = Key("packages 1")
                              .add("tools", tools.identity)
                              .add("home", environment("HOME").value_or(""))
                              .digest();
  const auto is_current = [&](const fs::path& folder) {
    return states.is_current(read_file(folder / "inputs"));
  };
  const CacheEntry entry = cache.obtain_current(key, is_current, [&](const fs::path& folder) {
    const FileTime started = FileStates::now();
    Inputs inputs{.paths = {tools.tool.parent_path().parent_path() / "pyvenv.cfg"}};
    Words packages;
    for (const fs::path& place : ask_for_paths(language, tools, language.list_packages)) {
      inputs.paths.insert(place);
      for (const fs::path& file : paths_matching({"{prefix}/*.pth"}, place))
        inputs.paths.insert(file);
      std::ranges::copy(importable_parts(place), std::back_inserter(packages));
    }
    write_file(folder / "packages", join(packages, "\n"));
    write_file(folder / "inputs", states.record(inputs, started));
  });
  const std::string packages = read_file(entry.folder / "packages");
  std::vector<fs::path> existing;
  for (const fs::path path : split(packages, '\n')) {
    if (!file_stamp(path).empty()) existing.push_back(path);
  }
  return existing;
}

}  // namespace judge
