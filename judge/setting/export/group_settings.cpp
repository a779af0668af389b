// We let a test_group.yaml in any folder of data/ reach all cases beneath it. Version 2025-09 reads
// one only in a folder of data/ or of data/secret/, does not say that the latter inherits from the
// former, and has hints and descriptions only in a case's own file.
#include <map>

#include "base/files.hpp"
#include "base/text.hpp"
#include "problem/formats/icpc/package.hpp"
#include "setting/export/contents.hpp"
#include "setting/yaml_text.hpp"

namespace judge {
namespace {

using SettingsByKey = std::map<std::string, Yaml>;

constexpr std::string_view group_file_name = "test_group.yaml";

bool is_for_one_case(std::string_view key) { return key == "hint" || key == "description"; }

bool holds_arguments(std::string_view key) { return key.ends_with("args"); }

bool is_inherited(const std::string& key, const TestCase& test, const fs::path& folder) {
  if (key == "full_feedback") return !test.is_sample || folder != "data";
  return is_for_one_case(key) || (holds_arguments(key) && key != "static_validator_args");
}

SettingsByKey settings_in(const std::string& name, const Problem& problem,
                          const PackageContents& contents) {
  SettingsByKey settings;
  if (contents.files_in(name).empty()) return settings;
  const Yaml file = Yaml::parse(expand_constants(contents.text_of(name), problem.constants), name);
  for (const auto& [key, value] : file.entries()) {
    const std::string current_name = replace_all(key.text(), "validator_flags", "validator_args");
    if (value || holds_arguments(current_name)) settings[current_name] = value;
  }
  return settings;
}

std::string text_of_settings(const SettingsByKey& settings) {
  std::string text;
  for (const auto& [key, value] : settings) {
    const std::string lines = holds_arguments(key) && !value.is_map()
                                  ? yaml_list(icpc::words_of(value))
                                  : std::string(trim(value.dump()));
    const bool is_one_line = !value.is_map() && lines.find('\n') == std::string::npos;
    text += key + (is_one_line ? ": " : ":\n  ") + replace_all(lines, "\n", "\n  ") + "\n";
  }
  return text;
}

// The folder whose test_group.yaml the format reads for a case, such as data/secret/g1.
fs::path group_folder_of(const TestCase& test, const PackageContents& contents) {
  const auto parts = split(test.name, '/');
  const fs::path top = fs::path("data") / parts[0];
  const bool is_in_group = parts[0] == "secret" && parts.size() > 2 &&
                           !contents.files_in(top / parts[1] / group_file_name).empty();
  return is_in_group ? top / parts[1] : top;
}

}  // namespace

void place_group_settings(const Problem& problem, PackageContents& contents) {
  for (const std::string& name : contents.files_in("data")) {
    if (!name.ends_with("/testdata.yaml") || name.find(".files/") != std::string::npos) continue;
    // Beside a test_group.yaml that we wrote, it would no longer count.
    contents.warnings.push_back(name + " is not read in 2025-09; rename it to test_group.yaml");
    return;
  }
  std::map<std::string, SettingsByKey> stated;
  std::map<std::string, SettingsByKey> rewritten;
  const auto stated_in = [&](const std::string& name) -> const SettingsByKey& {
    if (!stated.contains(name)) stated[name] = settings_in(name, problem, contents);
    return stated.at(name);
  };
  const auto to_rewrite = [&](const std::string& name) -> SettingsByKey& {
    return rewritten.try_emplace(name, stated_in(name)).first->second;
  };
  const auto place = [&](const TestCase& test) {
    const fs::path own = "data/" + test.name + ".yaml";
    const fs::path group = group_folder_of(test, contents);
    // The nearest folder comes first, and so wins.
    for (fs::path folder = own.parent_path(); !folder.empty(); folder = folder.parent_path()) {
      const fs::path file = folder / group_file_name;
      for (const auto& [key, value] : stated_in(file)) {
        if (!is_inherited(key, test, folder)) continue;
        const bool fits_group = is_within(group, folder) && !is_for_one_case(key);
        const fs::path target = fits_group ? group / group_file_name : own;
        if (!stated_in(target).contains(key)) to_rewrite(target).emplace(key, value);
        if (is_for_one_case(key)) to_rewrite(file).erase(key);
      }
    }
  };
  for (const TestCase& test : problem.cases) place(test);
  for (const ValidatorCase& each : problem.validator_cases) place(each.test);
  for (const auto& [name, settings] : rewritten)
    contents.put_text(name, text_of_settings(settings));
  contents.drop("data" / fs::path(group_file_name));
}

}  // namespace judge
