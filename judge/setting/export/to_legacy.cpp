// All of a legacy package but data/.
#include <algorithm>

#include "base/text.hpp"
#include "render/statement/pdf/tex_text.hpp"
#include "setting/export/contents.hpp"
#include "setting/yaml_text.hpp"

namespace judge {
namespace {

// A person or a source is a string or a map with a name, alone or in a list.
std::string names_in(const Yaml& node) {
  if (node.is_map()) return names_in(node["name"]);
  if (node.is_scalar()) return std::string(trim(split(node.text(), '<').front()));
  std::vector<std::string> names;
  for (const Yaml& item : node.items()) names.push_back(names_in(item));
  return join(names, ", ");
}

std::string stated_line(std::string_view key, const std::string& value) {
  return value.empty() ? "" : fmt::format("{}: {}\n", key, yaml_quoted(value));
}

std::string legacy_metadata(const Problem& problem, const Yaml& metadata) {
  std::string text = legacy_description(problem, metadata);
  if (problem.is_scoring) {
    text += fmt::format("type: scoring\ngrading: {{show_test_data_groups: true{}}}\n",
                        problem.lower_score_is_better ? ", objective: min" : "");
  }
  return text + fmt::format("limits:\n  time_multiplier: {}\n  time_safety_margin: {}\n{}",
                            problem.time_rule.lower_margin, problem.time_rule.upper_margin,
                            copied_limits(problem, metadata["limits"]));
}

void convert_statements(const Problem& problem, const Yaml& metadata, PackageContents& contents) {
  contents.move("statement", "problem_statement");
  for (const std::string& name : contents.files_in("problem_statement")) {
    if (!name.ends_with(".tex")) continue;
    std::string text = contents.text_of(name);
    for (const auto& [constant, value] : problem.constants) {
      text = replace_all(text, "\\constant{" + constant + "}", value);
    }
    const std::string title = "\\problemname{" + tex_of_text(problem.title) + "}";
    contents.put_text(name, replace_all(text, "\\problemname{}", title));
  }
  convert_markdown_statements(problem, metadata, "problem_statement", contents);
}

void fill_in_program_constants(const Problem& problem, PackageContents& contents) {
  if (problem.constants.empty()) return;
  for (const char* folder : {"input_validators", "output_validators", "include", "submissions"}) {
    for (const std::string& name : contents.files_in(folder)) {
      const std::string text = contents.text_of(name);
      const std::string filled = expand_constants(text, problem.constants);
      if (filled != text && text.find('\0') == text.npos) contents.put_text(name, filled);
    }
  }
}

// A legacy scoring problem accepts whatever earns some points.
void move_partial_solutions(const Problem& problem, PackageContents& contents) {
  const auto earns_points = [](const Expectation& rule) {
    return rule.scope.empty() && rule.score && rule.score->low > 0;
  };
  for (const JurySubmission& submission : problem.submissions) {
    if (submission.is_accepted || std::ranges::none_of(submission.expectations, earns_points))
      continue;
    contents.move("submissions/" + submission.source.name,
                  "submissions/partially_accepted" / submission.source.location.filename());
  }
}

}  // namespace

std::string legacy_description(const Problem& problem, const Yaml& metadata) {
  const Yaml& credits = metadata[metadata["credits"] ? "credits" : "author"];
  const Yaml& source = metadata["source"];
  return stated_line("name", problem.title) +
         stated_line("author", names_in(credits.is_map() ? credits["authors"] : credits)) +
         stated_line("source", names_in(source)) +
         (source.is_map() && source["url"] ? stated_line("source_url", source["url"].text())
                                           : copied_keys(metadata, {"source_url"})) +
         copied_keys(metadata, {"uuid", "license", "rights_owner"}) +
         stated_line("keywords", join(metadata["keywords"].texts(), " ")) +
         stated_line("validation", problem.interactor                  ? "custom interactive"
                                   : problem.output_validators.empty() ? ""
                                                                       : "custom");
}

void convert_files_to_legacy(const Problem& problem, const Yaml& metadata,
                             PackageContents& contents) {
  convert_statements(problem, metadata, contents);
  if (problem.deciders().size() < 2)
    gather_validator(problem, "output_validators/validator", contents);
  if (problem.is_scoring) move_partial_solutions(problem, contents);
  for (const char* name : {"answer_validators", "attachments/templates", "input_visualizer",
                           "output_visualizer", "solution", "submissions/submissions.yaml"}) {
    contents.drop(name);
  }
  fill_in_program_constants(problem, contents);
}

void convert_to_legacy(const Problem& problem, const Yaml& metadata, PackageContents& contents) {
  const auto refuse_if = [&](bool is_used, std::string_view feature) {
    if (is_used)
      throw Error("the legacy format has no {}; export {} as 2025-09", feature, problem.name);
  };
  refuse_if(problem.limits.passes > 1, "multi-pass problems");
  refuse_if(problem.static_validator.has_value(), "static validators");
  refuse_if(problem.includes.contains("default"), "include/default/");
  refuse_if(!problem.languages.empty(), "list of allowed languages");
  refuse_if(!problem.allows_file_writing, "`allow_file_writing: false`");

  contents.put_text("problem.yaml", legacy_metadata(problem, metadata));
  convert_data_to_legacy(problem, contents);
  convert_files_to_legacy(problem, metadata, contents);
}

}  // namespace judge
