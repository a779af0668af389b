#include "problem/contest.hpp"

#include <algorithm>

#include "base/archive.hpp"
#include "base/error.hpp"
#include "base/yaml.hpp"
#include "problem/formats/icpc/entries.hpp"
#include "problem/load.hpp"

namespace judge {
namespace {

void gather_packages(const fs::path& folder, int levels, std::vector<fs::path>& found) {
  // A package that has lost its data must be reported, not passed over.
  if (is_package(folder) || fs::exists(folder / "problem.yaml")) {
    found.push_back(folder);
  } else if (levels > 0) {
    for (const auto& entry : icpc::visible_entries(folder)) {
      if (entry.is_directory()) gather_packages(entry.path(), levels - 1, found);
    }
  }
}

Yaml contest_file(const fs::path& root, const char* name) {
  const auto file = icpc::find_inside(root, name);
  return file ? Yaml::load(*file) : Yaml();
}

std::string first_text_of(const Yaml& map, std::initializer_list<const char*> keys) {
  for (const char* key : keys) {
    if (map[key] && !map[key].text().empty()) return map[key].text();
  }
  return {};
}

// A to Z, and then AA.
std::string label_at(std::size_t index) {
  constexpr std::size_t letters = 26;
  return (index < letters ? "" : label_at(index / letters - 1)) +
         static_cast<char>('A' + index % letters);
}

std::vector<Contest::Entry> listed_problems(const fs::path& root, const Yaml& list) {
  const std::vector<fs::path> packages = find_packages(root);
  std::vector<Contest::Entry> entries;
  for (const Yaml& item : list.items()) {
    const std::string id = first_text_of(item, {"id", "short-name"});
    if (id.empty()) item.fail("this problem has no `id`; give the name of its folder");
    const auto package = std::ranges::find_if(packages, [&](const fs::path& path) {
      return (fs::is_directory(path) ? path.filename() : path.stem()) == id;
    });
    if (package == packages.end()) {
      item.fail(fmt::format("there is no problem \"{}\" in this folder; correct its `id`", id));
    }
    std::string label = first_text_of(item, {"label", "letter"});
    if (label.empty()) label = label_at(entries.size());
    if (std::ranges::count(entries, label, &Contest::Entry::label) > 0) {
      item.fail(fmt::format("another problem has the label {} too; change one", label));
    }
    entries.push_back({label, *package});
  }
  std::ranges::sort(entries, {}, [](const Contest::Entry& entry) {
    return std::pair(entry.label.size(), entry.label);
  });
  return entries;
}

}  // namespace

std::vector<fs::path> find_packages(const fs::path& folder) {
  std::vector<fs::path> found;
  gather_packages(folder, 3, found);
  if (!found.empty()) return found;
  for (const auto& entry : icpc::visible_entries(folder)) {
    if (is_archive(entry.path()) || entry.path().extension() == ".kpp")
      found.push_back(entry.path());
  }
  return found;
}

Contest read_contest(const fs::path& root) {
  const Yaml about = contest_file(root, "contest.yaml");
  const Yaml list = contest_file(root, "problems.yaml");
  Contest contest{.root = root,
                  .title = first_text_of(about, {"title", "formal_name", "name"}),
                  .subtitle = first_text_of(about, {"subtitle"}),
                  .start = first_text_of(about, {"start_time", "start-time", "year"}),
                  .problems = listed_problems(root, list.is_map() ? list["problems"] : list)};
  if (contest.title.empty()) contest.title = root.filename();
  if (!contest.problems.empty()) return contest;
  for (const fs::path& package : find_packages(root)) {
    contest.problems.push_back({label_at(contest.problems.size()), package});
  }
  return contest;
}

std::optional<fs::path> contest_around(const fs::path& package) {
  for (const fs::path& folder : {package.parent_path(), package.parent_path().parent_path()}) {
    std::error_code unreadable;
    if (fs::exists(folder / "contest.yaml", unreadable) ||
        fs::exists(folder / "problems.yaml", unreadable)) {
      return folder;
    }
  }
  return std::nullopt;
}

}  // namespace judge
