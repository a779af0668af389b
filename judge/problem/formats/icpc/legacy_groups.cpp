#include "problem/formats/icpc/legacy_groups.hpp"

#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "base/text.hpp"

namespace judge::icpc {
namespace {

constexpr auto grading_keys = std::to_array<std::string_view>(
    {"on_reject", "grading", "grader_flags", "accept_score", "reject_score", "range"});

using InheritedKeys = std::map<std::string_view, Yaml>;

InheritedKeys overlaid(InheritedKeys keys, const Yaml& settings) {
  for (const std::string_view key : grading_keys) {
    if (settings.has(key)) keys[key] = settings[key];
  }
  return keys;
}

/// Whether the node holds `second` rather than `first`, which is the default.
bool is_second_choice(const Yaml& node, std::string_view first, std::string_view second) {
  if (!node) return false;
  const std::string word = lowercase(node.text());
  if (word != first && word != second) node.fail(fmt::format("expected {} or {}", first, second));
  return word == second;
}

void read_score_range(TestGroup& group, const Yaml& range) {
  if (!range) return;
  const auto words = words_of(range);
  const auto bound = [&](const std::string& word) {
    const auto value = parse_number(word);
    if (!value && !lowercase(word).ends_with("inf")) range.fail("expected numbers, such as 0 100");
    return value;
  };
  if (words.size() != 2) range.fail("expected two numbers, such as 0 100");
  group.min_score = bound(words[0]);
  group.max_score = bound(words[1]);
}

/// Returns whether the flags ask to ignore the samples.
bool read_grader_flags(TestGroup& group, const Yaml& flags) {
  static const std::map<std::string, Aggregation> aggregations{{"sum", Aggregation::sum},
                                                               {"avg", Aggregation::average},
                                                               {"min", Aggregation::min},
                                                               {"max", Aggregation::max}};
  static const std::map<std::string, VerdictRule> rules{
      {"worst_error", VerdictRule::worst_error},
      {"no_errors", VerdictRule::worst_error},
      {"first_error", VerdictRule::first_error},
      {"always_accept", VerdictRule::always_accept}};
  bool ignores_samples = false;
  for (const std::string& flag : words_of(flags)) {
    if (aggregations.contains(flag)) {
      group.aggregation = aggregations.at(flag);
    } else if (rules.contains(flag)) {
      group.verdict_rule = rules.at(flag);
    } else if (flag == "accept_if_any_accepted") {
      group.accepts_if_any_accepted = true;
    } else if (flag == "ignore_sample") {
      ignores_samples = true;
    } else {
      flags.fail(fmt::format(
          "unknown grader flag \"{}\"; the flags are sum, avg, min, max, worst_error, first_error, "
          "always_accept, accept_if_any_accepted and ignore_sample",
          shorten(flag, 40)));
    }
  }
  return ignores_samples;
}

void add_legacy_group(Problem& problem, const Declared& declared,
                      std::span<const DataFolder> folders, std::size_t index, InheritedKeys keys) {
  const DataFolder& folder = folders[index];
  keys = overlaid(std::move(keys), folder.settings);
  TestGroup& group = problem.groups[index];
  group = {.name = folder.name,
           .members = folder.members,
           .stops_at_rejection = !is_second_choice(keys["on_reject"], "break", "continue"),
           .verdict_rule = VerdictRule::worst_error};
  if (!problem.is_scoring) {
    group.validator_score = ValidatorScore::ignored;
  } else if (declared.validator_gives_score) {
    group.validator_score = ValidatorScore::required;
  } else if (declared.version != Version::legacy) {
    group.validator_score = ValidatorScore::absolute;
  }
  if (problem.is_scoring) read_score_range(group, keys["range"]);
  if (const Yaml& score = keys["accept_score"];
      score && !problem.is_scoring && score.number() > 1) {
    score.fail("`accept_score` needs `type: scoring` in problem.yaml");
  }

  bool ignores_samples = false;
  if (is_second_choice(keys["grading"], "default", "custom")) {
    if (!problem.grader) keys["grading"].fail("there is no custom grader; put it in graders/");
    group.grader_arguments = words_of(keys["grader_flags"]);
  } else {
    ignores_samples = read_grader_flags(group, keys["grader_flags"]) && index == 0;
  }

  for (const auto& member : folder.members) {
    if (member.is_group) {
      add_legacy_group(problem, declared, folders, member.index, keys);
      TestGroup& child = problem.groups[member.index];
      child.counts = !ignores_samples || lowercase(child.name) != "sample";
    } else if (problem.is_scoring) {
      TestCase& test = problem.cases[member.index];
      test.points = keys["accept_score"] ? keys["accept_score"].number() : 1;
      test.rejected_points = keys["reject_score"] ? keys["reject_score"].number() : 0;
    }
  }
}

}  // namespace

const Yaml* first_legacy_key(const Yaml& settings) {
  for (const auto& [key, value] : settings.entries()) {
    if (std::ranges::count(grading_keys, key.text()) > 0) return &key;
  }
  return nullptr;
}

void read_legacy_groups(Problem& problem, const Declared& declared,
                        std::span<const DataFolder> folders) {
  problem.groups.resize(folders.size());
  add_legacy_group(problem, declared, folders, 0, overlaid({}, declared.grading));
  const auto is_plain = [](const TestGroup& group) { return group.counts && !group.may_forgive(); };
  if (!problem.is_scoring && std::ranges::all_of(problem.groups, is_plain)) problem.groups.clear();
}

}  // namespace judge::icpc
