#include "problem/contest.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <limits>
#include <map>
#include <set>
#include <tuple>

#include "base/archive.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "base/yaml.hpp"
#include "problem/contest_file.hpp"
#include "problem/formats/icpc/entries.hpp"
#include "problem/formats/icpc/package.hpp"
#include "problem/load.hpp"

namespace judge {
namespace {

void gather_packages(const fs::path& folder, int levels, std::vector<fs::path>& found) {
  // A package that has lost its data must be reported, not passed over.
  if (is_package(folder) || fs::exists(folder / "problem.yaml")) {
    found.push_back(folder);
  } else if (levels > 0) {
    for (const auto& entry : icpc::visible_entries(folder)) {
      if (entry.is_directory() && !fs::exists(entry.path() / exported_contest_mark))
        gather_packages(entry.path(), levels - 1, found);
    }
  }
}

Yaml contest_file(const fs::path& root, const char* stem) {
  const auto file = has_contest_files(root) ? find_contest_file(root, stem) : std::nullopt;
  if (file) icpc::require_inside(*file, root);
  return load_contest_file(file);
}

Yaml problem_list_of(const fs::path& root) {
  if (Yaml list = contest_file(root, "problems")) return list;
  // DOMjudge exports both in one file.
  const Yaml about = contest_file(root, "contest");
  return about["problems"].is_list() ? about["problems"] : Yaml();
}

std::string first_text_of(const Yaml& map, std::initializer_list<const char*> keys) {
  for (const char* key : keys) {
    if (map[key] && !map[key].text().empty()) return map[key].text();
  }
  return {};
}

std::string id_in(const Yaml& item) { return first_text_of(item, {"id", "short-name"}); }

// DOMjudge also gives the digits as the `color`.
void read_colours(const Yaml& item, Contest::Entry& entry) {
  entry.rgb = rgb_in(first_text_of(item, {"rgb", "color"}));
  if (const std::string name = first_text_of(item, {"color"}); !name.starts_with('#'))
    entry.color = name;
}

std::vector<std::string> warnings_on(const Yaml& list) {
  constexpr auto keys =
      std::to_array<std::string_view>({"id", "short_name", "label", "letter", "name", "rgb",
                                       "color", "ordinal", "time_limit", "uuid"});
  std::vector<std::string> warnings;
  for (const Yaml& item : listed_items(list)) {
    std::ranges::move(misspelt_keys(item, keys), std::back_inserter(warnings));
    if (const Yaml& points = item["points"]; points.is_scalar() && points.text() != "1") {
      warnings.push_back(
          fmt::format("{}: `points` has no effect; a problem's own test groups give its points",
                      points.where()));
    }
    for (const auto& [key, value] : item.entries()) {
      // Unlike a `null`, a value that is left out has the column of what begins the next line.
      if (key.text() == "rgb" && !value && value.column() <= key.column())
        warnings.push_back(key.where() +
                           ": `rgb` has no value, as # begins a comment; put the colour in quotes");
    }
  }
  // One slip tends to be in every entry, and its first line is enough.
  std::set<std::string> told;
  std::erase_if(warnings, [&](const std::string& warning) {
    return !told.insert(warning.substr(warning.find(": "))).second;
  });
  return warnings;
}

// A to Z, and then AA.
std::string label_at(std::size_t index) {
  constexpr std::size_t letters = 26;
  return (index < letters ? "" : label_at(index / letters - 1)) +
         static_cast<char>('A' + index % letters);
}

// The one nearest to the root, since a folder such as old/ may have another of that name.
std::optional<fs::path> package_named(const std::vector<fs::path>& packages,
                                      const std::string& id) {
  const auto depth = [](const fs::path& path) {
    return std::pair(std::distance(path.begin(), path.end()),
                     path.parent_path().filename() != "problems");
  };
  std::optional<fs::path> nearest;
  for (const fs::path& package : packages) {
    if (Contest::Entry{.location = package}.id() != id) continue;
    if (!nearest || depth(package) < depth(*nearest)) nearest = package;
  }
  return nearest;
}

std::vector<Contest::Entry> listed_problems(const fs::path& root, const Yaml& list,
                                            MissingProblems missing) {
  const std::vector<fs::path> packages = find_packages(root);
  std::vector<Contest::Entry> entries;
  std::map<std::string, long long> ordinal_of;
  std::set<std::string> ids;
  for (const Yaml& item : listed_items(list)) {
    const std::string id = id_in(item);
    if (id.empty()) item.fail("this problem has no `id`; give the name of its folder");
    if (!ids.insert(id).second) item.fail(fmt::format("{} is listed twice; remove one", id));
    Contest::Entry entry{.label = first_text_of(item, {"label", "letter"})};
    if (entry.label.empty()) entry.label = label_at(entries.size());
    read_colours(item, entry);
    const auto package = package_named(packages, id);
    entry.location = package.value_or(root / id);
    if (!package) {
      entry.fault = fmt::format("{}: there is no problem \"{}\" in this folder; correct its `id`",
                                item.where(), id);
      if (missing == MissingProblems::refused) throw Error("{}", entry.fault);
    }
    const long long ordinal =
        item["ordinal"] ? item["ordinal"].integer() : std::numeric_limits<long long>::max();
    if (!ordinal_of.emplace(entry.label, ordinal).second) {
      item.fail(fmt::format("another problem has the label {} too; change one", entry.label));
    }
    entries.push_back(std::move(entry));
  }
  std::ranges::sort(entries, comes_before, &Contest::Entry::label);
  std::ranges::stable_sort(entries, {},
                           [&](const Contest::Entry& entry) { return ordinal_of.at(entry.label); });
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

std::string Contest::Entry::id() const {
  return fs::is_regular_file(location) ? location.stem() : location.filename();
}

const std::vector<Yaml>& listed_items(const Yaml& list) {
  return (list.is_map() ? list["problems"] : list).items();
}

bool comes_before(std::string_view label, std::string_view other) {
  const auto key = [](std::string_view text) {
    const std::string_view letters = text.substr(0, text.find_first_of("0123456789"));
    return std::tuple(letters.size(), letters, text.size(), text);
  };
  return key(label) < key(other);
}

std::string label_after(std::string label) {
  const std::size_t digits = label.find_last_not_of("0123456789") + 1;
  if (const auto number = digits == 0 && label.size() < 10 ? parse_integer(label) : std::nullopt)
    return std::to_string(*number + 1);
  label.resize(digits);
  const auto is_last = [](char letter) { return letter == 'Z' || letter == 'z'; };
  if (!RE2::FullMatch(label, "[A-Za-z]+")) return "A";
  for (auto letter = label.rbegin(); letter != label.rend(); ++letter) {
    if (!is_last((*letter)++)) return label;
    *letter -= 26;
  }
  return label.front() + label;
}

bool has_contest_files(const fs::path& folder) {
  std::error_code unreadable;
  // Many a tool keeps a problems.json, so that alone makes no contest.
  return find_contest_file(folder, "contest") || fs::exists(folder / "problems.yaml", unreadable);
}

Contest read_contest(const fs::path& root, MissingProblems missing) {
  const Yaml about = contest_file(root, "contest");
  const Yaml list = problem_list_of(root);
  Contest contest{.root = root,
                  .title = first_text_of(about, {"title", "formal_name", "name"}),
                  .subtitle = first_text_of(about, {"subtitle"}),
                  .start = first_text_of(about, {"start_time", "start-time", "year"}),
                  .problems = listed_problems(root, list, missing),
                  .warnings = warnings_on(list)};
  if (contest.title.empty()) contest.title = root.filename();
  if (!contest.problems.empty()) return contest;
  const std::vector<fs::path> packages = find_packages(root);
  // BAPCtools ends a test session's letters at Z.
  const bool is_test_session =
      lowercase(first_text_of(about, {"test_session", "testsession"})) == "true";
  std::size_t index = is_test_session && packages.size() < 26 ? 26 - packages.size() : 0;
  for (const fs::path& package : packages) contest.problems.push_back({label_at(index++), package});
  return contest;
}

std::optional<fs::path> contest_around(const fs::path& package) {
  for (const fs::path& folder : {package.parent_path(), package.parent_path().parent_path()}) {
    if (has_contest_files(folder)) return folder;
  }
  return std::nullopt;
}

std::optional<Seconds> listed_time_limit(const fs::path& package) {
  const auto root = contest_around(package);
  const Yaml list = root ? problem_list_of(*root) : Yaml();
  for (const Yaml& item : listed_items(list)) {
    if (item.is_map() && item["time_limit"] &&
        id_in(item) == Contest::Entry{.location = package}.id()) {
      return icpc::time_limit_in(item["time_limit"]);
    }
  }
  return std::nullopt;
}

}  // namespace judge
