#include "setting/export/handout/handout_files.hpp"

#include <algorithm>
#include <set>

#include "problem/formats/assignment/assignment.hpp"
#include "problem/formats/assignment/folders.hpp"
#include "problem/formats/icpc/entries.hpp"

namespace judge {
namespace {

using assignment::NamedPath;

constexpr int deepest_handed_folder = 32;

void list_beneath(const fs::path& location, std::set<fs::path>& files, int depth = 0) {
  if (depth > deepest_handed_folder) {
    throw Error("{}: is nested more than {} deep, or a link loops", location.native(),
                deepest_handed_folder);
  }
  if (!fs::is_directory(location)) files.insert(location);
  for (const fs::path& entry : icpc::visible_entries(location))
    list_beneath(entry, files, depth + 1);
}

// A folder of tests may hold other things, such as a suite.
std::set<fs::path> files_of_tests_in(const fs::path& folder, const fs::path& root) {
  std::set<fs::path> files;
  for (const assignment::FolderTest& test : assignment::tests_in_folder(folder, root)) {
    const auto add_text = [&](const std::optional<TextRule>& rule) {
      if (rule && rule->whole) files.insert(*rule->whole);
    };
    if (test.input) files.insert(*test.input);
    add_text(test.run.output);
    add_text(test.run.errors);
    for (const WrittenFile& written : test.run.writes) add_text(written.content);
    for (const auto& [name, given] : test.files) list_beneath(given.location, files);
    files.insert(test.descriptions.begin(), test.descriptions.end());
  }
  return files;
}

std::set<fs::path> files_of(const NamedPath& named, const fs::path& root) {
  if (named.use == NamedPath::Use::folder) return files_of_tests_in(named.location, root);
  std::set<fs::path> files;
  list_beneath(named.location, files);
  return files;
}

bool lies_in(const fs::path& real, const std::optional<fs::path>& part) {
  return part && is_within(real, fs::canonical(*part));
}

}  // namespace

HandoutFiles::HandoutFiles(const Problem& problem)
    : problem_(problem), named_(assignment::paths_named_by_tests(problem)) {
  for (const NamedPath& named : named_) {
    if (named.is_visible) continue;
    for (const fs::path& file : files_of(named, problem.root)) {
      // A script beside the folder serves other folders too.
      if (is_within(file, named.location)) hidden_.emplace(fs::weakly_canonical(file), &named);
    }
  }
}

std::string HandoutFiles::name_of(const fs::path& location) const {
  return location.lexically_normal().lexically_relative(problem_.root);
}

void HandoutFiles::check_against_hidden(const fs::path& file, const fs::path& wanted) {
  const Assignment& assignment = *problem_.assignment;
  const fs::path real = fs::canonical(file);
  const auto [first, last] = hidden_.equal_range(real);
  for (auto use = first; use != last; ++use) {
    const NamedPath& hidden = *use->second;
    const bool is_data = hidden.use == NamedPath::Use::given;
    // Tests share a file on purpose where both name it, or where students have it anyway.
    if (hidden.use != NamedPath::Use::suite && is_within(wanted, hidden.location)) continue;
    if (is_data && (lies_in(real, assignment.starter) || lies_in(real, assignment.provided)))
      continue;
    const std::string fact =
        fmt::format("{} {}belongs to the hidden test in line {} of {}", name_of(file),
                    file == wanted ? "" : fmt::format("comes with {}/, but ", name_of(wanted)),
                    hidden.line, assignment_file);
    if (!is_data) throw Error("{}; keep hidden and visible files in separate folders", fact);
    warnings_.push_back(fact + "; move it out if students are not to see it");
    return;
  }
}

void HandoutFiles::add_file(const fs::path& file, const fs::path& wanted) {
  icpc::require_inside(file, problem_.root);
  const fs::path real = fs::canonical(file);
  if (lies_in(real, problem_.assignment->solution) || real == problem_.root / assignment_file) {
    throw Error("{} would be handed out, but {}; if students are meant to have it, use a copy",
                name_of(file), real == file ? "is not for students" : "leads to " + name_of(real));
  }
  if (!fs::is_regular_file(real) || files_.contains(name_of(file))) return;
  check_against_hidden(file, wanted);
  files_[name_of(file)] = file;
}

void HandoutFiles::add(const fs::path& location) {
  std::set<fs::path> files;
  list_beneath(location, files);
  for (const fs::path& file : files) add_file(file, location);
}

void HandoutFiles::add_visible_tests() {
  // A file that is named by itself needs no warning for also lying in a folder.
  for (const bool are_folders : {false, true}) {
    for (const NamedPath& named : named_) {
      if (!named.is_visible || fs::is_directory(named.location) != are_folders) continue;
      for (const fs::path& file : files_of(named, problem_.root)) add_file(file, named.location);
    }
  }
}

Locations plain_files_beneath(const fs::path& folder) {
  Locations files;
  if (fs::is_symlink(folder)) return files;
  for (const fs::directory_entry& entry : icpc::visible_entries(folder)) {
    const fs::path name = entry.path().filename();
    if (entry.is_regular_file() && !entry.is_symlink()) files[name] = entry.path();
    if (!entry.is_directory()) continue;
    for (const auto& [inner, file] : plain_files_beneath(entry.path())) files[name / inner] = file;
  }
  return files;
}

}  // namespace judge
