#include "problem/formats/assignment/test_files.hpp"

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/text_file.hpp"
#include "base/unicode.hpp"
#include "problem/formats/icpc/entries.hpp"

namespace judge::assignment {
namespace {

constexpr int deepest_given_folder = 32;

// The name may have been typed where letter case and the kind of slash make no difference.
fs::path as_on_disk(const fs::path& root, const std::string& written) {
  if (fs::exists(root / written)) return (root / written).lexically_normal();
  fs::path found = root;
  for (const fs::path& part : fs::path(replace_all(written, "\\", "/"))) {
    std::vector<fs::path> alike;
    if (fs::is_directory(found) && !fs::exists(found / part)) {
      for (const fs::path& entry : list_folder(found)) {
        if (case_folded(entry.filename().native()) == case_folded(part.native()))
          alike.push_back(entry);
      }
    }
    found = alike.size() == 1 ? alike.front() : found / part;
  }
  return found.lexically_normal();
}

std::string remedy_for_missing(const fs::path& root, const fs::path& location) {
  const fs::path in_tests = "tests" / location.filename();
  if (fs::exists(root / in_tests)) return fmt::format("; did you mean \"{}\"?", in_tests.native());
  std::vector<std::string> names;
  if (fs::is_directory(location.parent_path())) {
    for (const fs::path& entry : list_folder(location.parent_path()))
      names.push_back(entry.filename());
  }
  const std::string hint = did_you_mean(location.filename().native(),
                                        std::vector<std::string_view>(names.begin(), names.end()));
  return hint.empty() ? "; a path starts from the folder of assignment.yaml" : hint;
}

}  // namespace

fs::path TestFiles::named_by(const Yaml& node) const {
  fs::path location = as_on_disk(root_, node.text());
  if (!location.has_filename()) location = location.parent_path();
  if (location == root_ || !is_within(fs::weakly_canonical(location), root_)) {
    node.fail(fmt::format("\"{}\" is not inside the assignment's folder; put a copy in tests/",
                          node.text()));
  }
  if (!fs::exists(location)) {
    node.fail(
        fmt::format("there is no \"{}\"{}", node.text(), remedy_for_missing(root_, location)));
  }
  return location;
}

fs::path TestFiles::file_named_by(const Yaml& node) const {
  fs::path location = named_by(node);
  if (!fs::is_regular_file(location))
    node.fail(fmt::format("\"{}\" is a folder; name one file in it", node.text()));
  return location;
}

fs::path TestFiles::new_place() { return made_->path() / std::to_string(count_++); }

fs::path TestFiles::holding(std::string_view text) {
  if (const auto known = texts_.find(text); known != texts_.end()) return known->second;
  const fs::path file = new_place();
  write_file(file, text);
  return texts_.emplace(text, file).first->second;
}

void TestFiles::copy_given(const GivenFile& given, const fs::path& target, int depth) const {
  icpc::require_inside(given.location, root_);
  if (fs::is_directory(given.location)) {
    if (depth > deepest_given_folder) {
      throw Error("{}: is nested more than {} deep, or a link loops", given.location.native(),
                  deepest_given_folder);
    }
    fs::create_directories(target);
    for (const fs::path& entry : icpc::visible_entries(given.location)) {
      copy_given({entry, given.is_raw}, target / entry.filename(), depth + 1);
    }
    return;
  }
  const Fd original = Fd::open(given.location);
  AtomicFile copy(target);
  (given.is_raw ? FileReader::raw(original) : FileReader::text(given.location)).copy_to(copy.fd());
  copy.commit();
  if (is_executable(given.location)) make_executable(target);
}

fs::path TestFiles::folder_of(const GivenFiles& files) {
  std::string identity;
  for (const auto& [name, given] : files) {
    identity += fmt::format("{1}{0}{2}{0}{3}{0}", '\0', name.native(), given.location.native(),
                            given.is_raw);
  }
  fs::path& folder = folders_[identity];
  if (!folder.empty()) return folder;
  folder = new_place();
  for (const auto& [name, given] : files) copy_given(given, folder / name, 0);
  return folder;
}

}  // namespace judge::assignment
