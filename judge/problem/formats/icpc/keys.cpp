#include "problem/formats/icpc/keys.hpp"

#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "base/text.hpp"

namespace judge::icpc {
namespace {

struct SettingPlace {
  /// Separated by spaces.
  std::string_view keys;
  std::string_view remedy;
};

constexpr auto setting_places = std::to_array<SettingPlace>({
    {"checker interactor protocol",
     "it is for a plain folder of tests, and a package has its program in output_validator/"},
    {"tolerance compare ignore_case float_tolerance float_absolute_tolerance "
     "float_relative_tolerance case_sensitive space_change_sensitive",
     "a package says how to compare in data/test_group.yaml, with a line such as "
     "`output_validator_args: [float_tolerance, 1e-6]`"},
    {"input_file output_file",
     "it is for a plain folder of tests, and in a package programs use the standard streams"},
    {"time_limit memory memory_limit output_limit time_multiplier time_multipliers "
     "time_safety_margin validation_passes",
     "limits are for the whole problem, and go in problem.yaml as in "
     "`limits: {time_limit: 2, memory: 256, output: 8}`"},
    {"limits validation validator_flags languages allow_file_writing constants",
     "it belongs at the top level of problem.yaml"},
    {"args output_validator_args output_validator_flags",
     "it belongs in the test_group.yaml of a folder in data/, or in a case's .yaml"},
    {"max_score score_aggregation require_pass scoring static_validation static_validation_score "
     "static_validator_args accept_score reject_score range on_reject grading grader_flags",
     "it is a setting of a group, which is a folder in data/secret/ with a test_group.yaml "
     "(testdata.yaml in the legacy format)"},
});

}  // namespace

void refuse_misplaced_setting(const Yaml& key) {
  for (const auto& [keys, remedy] : setting_places) {
    if (std::ranges::count(split(keys, ' '), key.text()) == 0) continue;
    key.fail(fmt::format("`{}` cannot be used here: {}", key.text(), remedy));
  }
}

void note_unknown_keys(Problem& problem, const Yaml& map, std::span<const std::string_view> known) {
  for (const auto& [key, value] : map.entries()) {
    if (value && std::ranges::count(known, key.text()) == 0) refuse_misplaced_setting(key);
  }
  for (std::string& message : map.unknown_keys(known)) {
    // A key that every case has is named once.
    const std::string_view without_place = std::string_view(message).substr(message.rfind(": unk"));
    const auto is_same = [&](const std::string& said) { return said.ends_with(without_place); };
    if (std::ranges::none_of(problem.warnings, is_same)) {
      problem.warnings.push_back(std::move(message));
    }
  }
}

std::optional<fs::path> find_problem_yaml(const fs::path& root) {
  if (fs::exists(fs::symlink_status(root / "problem.yaml"))) return root / "problem.yaml";
  for (const auto& entry : list_folder(root)) {
    if (name_matches(entry.path(), {"problem.yaml", "problem.yml", "problem.y*ml.txt"})) {
      throw Error("{}: rename it to problem.yaml", entry.path().native());
    }
  }
  return std::nullopt;
}

}  // namespace judge::icpc
