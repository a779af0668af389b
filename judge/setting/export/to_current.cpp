// A legacy or draft package in the form of 2025-09.
#include <algorithm>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "setting/export/contents.hpp"
#include "setting/yaml_text.hpp"

namespace judge {
namespace {

// Derived from the title, so that exporting twice gives the same bytes.
std::string uuid_for(const Problem& problem) {
  const std::string hex = Key("uuid").add("title", problem.title).digest();
  return fmt::format("{}-{}-8{}-8{}-{}", hex.substr(0, 8), hex.substr(8, 4), hex.substr(12, 3),
                     hex.substr(15, 3), hex.substr(18, 12));
}

std::string nested_key(const Yaml& map, std::string_view key) {
  if (!map[key]) return {};
  return fmt::format("{}:\n  {}\n", key, replace_all(trim(map[key].dump()), "\n", "\n  "));
}

std::string current_metadata(const Problem& problem, const Yaml& metadata) {
  std::vector<std::string> type = {"pass-fail"};
  if (problem.interactor) type.emplace_back("interactive");
  if (problem.limits.passes > 1) type.emplace_back("multi-pass");
  std::string text = fmt::format("problem_format_version: 2025-09\ntype: {}\n", yaml_list(type));
  if (metadata["name"].is_map() || problem.statements.empty()) {
    text += metadata["name"] ? nested_key(metadata, "name")
                             : "name: " + yaml_quoted(problem.title) + "\n";
  } else {
    text += "name:\n";
    for (const auto& [language, file] : problem.statements) {
      text += fmt::format("  {}: {}\n", yaml_quoted(language), yaml_quoted(problem.title));
    }
  }
  if (!metadata["uuid"]) text += "uuid: " + uuid_for(problem) + "\n";
  text += copied_keys(metadata, {"uuid", "license", "rights_owner"});
  for (const char* key : {"credits", "languages", "constants"}) text += nested_key(metadata, key);
  if (metadata["author"] && !metadata["credits"]) {
    text += "credits: " + yaml_quoted(join(metadata["author"].texts(), ", ")) + "\n";
  }
  text +=
      metadata["source_url"] && metadata["source"].is_scalar()
          ? fmt::format("source: {{name: {}, url: {}}}\n", yaml_quoted(metadata["source"].text()),
                        yaml_quoted(metadata["source_url"].text()))
          : nested_key(metadata, "source");
  const Yaml& keywords = metadata["keywords"];
  if (keywords) {
    text += "keywords: " +
            yaml_list(keywords.is_list() ? keywords.texts() : split_words(keywords.text())) + "\n";
  }
  // Where nothing is said, the legacy format allows it and the later ones do not.
  if (metadata["allow_file_writing"] || problem.layout.dialect == Dialect::icpc_legacy) {
    text += fmt::format("allow_file_writing: {}\n", problem.allows_file_writing);
  }
  text +=
      fmt::format("limits:\n  time_limit: {0}\n  time_resolution: {0}\n{1}",
                  problem.limits.time.value().count(), copied_limits(problem, metadata["limits"]));
  if (problem.limits.passes > 1)
    text += fmt::format("  validation_passes: {}\n", problem.limits.passes);
  return text;
}

std::string settings_of_case(const TestCase& test) {
  std::string text;
  const auto add = [&](std::string_view key, const std::vector<std::string>& words) {
    if (!words.empty()) text += fmt::format("{}: {}\n", key, yaml_list(words));
  };
  add("args", test.arguments);
  add("output_validator_args", test.output_validator_arguments);
  const auto& by_name = test.input_validator_arguments;
  if (by_name.contains("")) {
    add("input_validator_args", by_name.at(""));
  } else if (!by_name.empty()) {
    text += "input_validator_args:\n";
    for (const auto& [name, words] : by_name) {
      text += fmt::format("  {}: {}\n", yaml_quoted(name), yaml_list(words));
    }
  }
  if (test.full_feedback != test.is_sample)
    text += fmt::format("full_feedback: {}\n", test.full_feedback);
  if (!test.hint.empty()) text += "hint: " + yaml_quoted(test.hint) + "\n";
  if (!test.description.empty()) text += "description: " + yaml_quoted(test.description) + "\n";
  return text;
}

// Groups can no longer nest, so each case gets settings of its own and folders only organise.
void convert_data_to_current(const Problem& problem, PackageContents& contents) {
  for (const std::string& name : contents.files_in("data")) {
    const bool is_judged = name.starts_with("data/sample/") || name.starts_with("data/secret/");
    const fs::path ending = fs::path(name).extension();
    const bool is_setting = (ending == ".yaml" || ending == ".hint" || ending == ".desc") &&
                            name.find(".files/") == std::string::npos;
    if (!is_judged || is_setting) contents.drop(name);
  }
  const auto add = [&](const TestCase& test, const std::string& name) {
    const std::string settings = settings_of_case(test);
    if (!settings.empty()) contents.put_text("data/" + name + ".yaml", settings);
    contents.put_case_file("data/" + name + ".in", test.input);
    contents.put_case_file("data/" + name + ".ans", *test.answer);
  };
  for (const TestCase& test : problem.cases) add(test, test.name);
  if (!problem.validator_cases.empty()) {
    contents.warnings.emplace_back("the cases that test the validators are left out");
  }
}

}  // namespace

void convert_to_current(const Problem& problem, const Yaml& metadata, PackageContents& contents) {
  const auto refuse_if = [&](bool is_used, std::string_view feature) {
    if (is_used)
      throw Error("{} cannot be converted to 2025-09, because of {}", problem.name, feature);
  };
  refuse_if(problem.is_scoring || !problem.groups.empty(), "its grading rules");
  refuse_if(problem.output_validators.size() > 1, "its several output validators");

  contents.put_text("problem.yaml", current_metadata(problem, metadata));
  contents.move("problem_statement", "statement");
  contents.move("statement/problem.tex", "statement/problem.en.tex");
  contents.move("statement/problem.pdf", "statement/problem.en.pdf");
  contents.move("input_format_validators", "input_validators");
  gather_validator(problem, "output_validator", contents);
  for (const char* name : {".timelimit", "domjudge-problem.ini"}) contents.drop(name);
  convert_data_to_current(problem, contents);
}

}  // namespace judge
