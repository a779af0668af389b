// problem.yaml, in all its versions.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/text.hpp"
#include "problem/formats/icpc/entries.hpp"
#include "problem/formats/icpc/keys.hpp"
#include "problem/formats/icpc/package.hpp"

namespace judge::icpc {
namespace {

constexpr auto problem_keys = std::to_array<std::string_view>({"problem_format_version",
                                                               "type",
                                                               "name",
                                                               "uuid",
                                                               "version",
                                                               "author",
                                                               "credits",
                                                               "source",
                                                               "source_url",
                                                               "license",
                                                               "rights_owner",
                                                               "embargo_until",
                                                               "keywords",
                                                               "languages",
                                                               "allow_file_writing",
                                                               "constants",
                                                               "validation",
                                                               "validator_flags",
                                                               "grading",
                                                               "scoring",
                                                               "limits",
                                                               "time_limit",
                                                               "memory_limit",
                                                               "ans_is_output"});
constexpr auto problem_grading_keys =
    std::to_array<std::string_view>({"objective", "show_test_data_groups", "on_reject", "grading",
                                     "grader_flags", "accept_score", "reject_score", "range"});
constexpr auto limit_keys = std::to_array<std::string_view>(
    {"time_limit", "time_resolution", "time_multipliers", "time_multiplier", "time_safety_margin",
     "memory", "output", "code", "compilation_time", "compilation_memory", "validation_time",
     "validation_memory", "validation_output", "validation_passes", "generator_time",
     "visualizer_time"});
constexpr auto multiplier_keys =
    std::to_array<std::string_view>({"ac_to_time_limit", "time_limit_to_tle"});
constexpr auto licenses = std::to_array<std::string_view>(
    {"unknown", "public domain", "cc0", "cc by", "cc by-sa", "educational", "permission"});

Version version_of(const Yaml& node) {
  const std::string name = node ? lowercase(node.text()) : "legacy";
  if (name == "legacy" || name == "legacy-icpc") return Version::legacy;
  if (name == "2023-07-draft" || name == "2023-07") return Version::draft;
  if (name == "2025-09" || name == "2025-09-draft") return Version::current;
  node.fail(fmt::format("unknown format version \"{}\"; use 2025-09, 2023-07-draft or legacy",
                        shorten(name, 40)));
}

Dialect dialect_of(const Declared& declared, const Yaml& version) {
  if (declared.is_flat) return Dialect::other;
  if (declared.version == Version::legacy) return Dialect::icpc_legacy;
  // We read 2025-09-draft as 2025-09, but other judges need not.
  return version.text() == "2025-09" ? Dialect::icpc_2025_09 : Dialect::icpc_draft;
}

void read_time_margins(Problem& problem, const Yaml& limits, Version version) {
  TimeRule& rule = problem.time_rule;
  if (version == Version::legacy) {
    rule.lower_margin = 5;
    rule.upper_margin = 2;
  }
  rule.is_binding = version == Version::current;
  const Yaml& multipliers = limits["time_multipliers"];
  note_unknown_keys(problem, multipliers, multiplier_keys);
  const auto factor = [](const Yaml& node, double& target) {
    if (node) target = number_between(node, 1, 1000);
  };
  factor(limits["time_multiplier"], rule.lower_margin);
  factor(limits["time_safety_margin"], rule.upper_margin);
  factor(multipliers["ac_to_time_limit"], rule.lower_margin);
  factor(multipliers["time_limit_to_tle"], rule.upper_margin);
}

/// `type` and the legacy `validation` share their words, and packages use either for both.
void read_kind(Problem& problem, Declared& declared, const Yaml& file) {
  bool is_multi_pass = false;
  bool is_pass_fail = false;
  for (const Yaml* node : {&file["type"], &file["validation"]}) {
    for (const std::string& word : split_words(lowercase(join(node->texts(), " ")))) {
      if (word == "pass-fail") {
        is_pass_fail = true;
      } else if (word == "scoring") {
        problem.is_scoring = true;
      } else if (word == "default" || word == "custom") {
        declared.has_validator = word == "custom";
      } else if (word == "interactive") {
        declared.is_interactive = true;
      } else if (word == "multi-pass") {
        is_multi_pass = true;
      } else if (word == "score") {
        declared.validator_gives_score = true;
      } else if (word == "submit-answer") {
        node->fail("submit-answer problems are not supported: only programs can be judged");
      } else {
        node->fail(fmt::format(
            "unknown word \"{}\"; `type` takes pass-fail, scoring, interactive and multi-pass, and "
            "`validation` takes default, custom, interactive and score",
            shorten(word, 40)));
      }
    }
  }
  if (is_pass_fail && problem.is_scoring) file["type"].fail("choose either pass-fail or scoring");
  if (declared.is_interactive || is_multi_pass) declared.has_validator = true;
  const Yaml& passes = file["limits"]["validation_passes"];
  if (is_multi_pass) {
    problem.limits.passes = passes ? static_cast<int>(number_between(passes, 2, 100'000)) : 2;
  } else if (passes && passes.number() > 1) {
    passes.fail("`validation_passes` needs `type: multi-pass`; add that, or remove this line");
  }
}

void read_objective(Problem& problem, const Yaml& grading) {
  note_unknown_keys(problem, grading, problem_grading_keys);
  const Yaml& objective = grading["objective"];
  if (!objective) return;
  const std::string word = lowercase(objective.text());
  if (word != "min" && word != "max") objective.fail("expected min or max");
  problem.lower_score_is_better = word == "min";
}

/// A plain folder's spelling of a limit, which must agree with the format's if both are there.
const Yaml& short_limit(const Yaml& file, std::string_view key, std::string_view in_limits) {
  const Yaml& other = file["limits"][in_limits];
  if (file[key] && other && other.number() != file[key].number()) {
    file[key].fail(
        fmt::format("`{}` differs from `{}` under `limits`; remove one", key, in_limits));
  }
  return file[key];
}

void read_constants(Problem& problem, const Yaml& constants) {
  for (const auto& [key, value] : constants.entries()) {
    const std::string& name = key.text();
    if (value.is_map() && !value["value"]) key.fail("a constant with variants needs a `value`");
    problem.constants[name] = (value.is_map() ? value["value"] : value).text();
    problem.constants[name + ".value"] = problem.constants[name];
    if (!value.is_map()) continue;
    for (const auto& variant : value.entries()) {
      problem.constants[name + "." + variant.key.text()] = variant.value.text();
    }
  }
}

std::string title_in(const Yaml& name) {
  if (name.is_scalar()) return name.text();
  if (!name.is_map() || name.entries().empty()) return {};
  return title_in(name["en"] ? name["en"] : name.entries().front().value);
}

/// What the format demands but no verdict depends on.
void remark_on_metadata(Problem& problem, const Yaml& file, Version version) {
  const auto remark = [&](const Yaml& node, std::string_view text) {
    problem.remarks.push_back(fmt::format("{}: {}", node ? node.where() : "problem.yaml", text));
  };
  for (const std::string_view key : {"time_limit", "memory_limit"}) {
    if (file[key])
      remark(file[key], fmt::format("other judges do not read `{}`; use `limits`", key));
  }
  if (version == Version::current) {
    for (const std::string_view key : {"name", "uuid"}) {
      if (!file[key]) remark(file[key], fmt::format("the format requires a `{}`", key));
    }
    for (const std::string_view key : {"author", "source_url", "validation", "validator_flags"}) {
      if (file[key]) remark(file[key], fmt::format("`{}` belongs to the legacy format", key));
    }
    const auto& limit = problem.limits.time;
    if (limit && std::abs(std::remainder(*limit / problem.time_rule.resolution, 1.0)) > 1e-6) {
      remark(file["limits"]["time_limit"],
             "the format wants `time_limit` to be a multiple of `time_resolution`");
    }
  }
  const Yaml& license = file["license"];
  const std::string name = license.is_scalar() ? lowercase(license.text()) : "unknown";
  const bool has_owner =
      file["rights_owner"] || file["author"] || file["credits"] || file["source"];
  if (std::ranges::find(licenses, name) == licenses.end()) {
    remark(license, fmt::format("unknown license{}", did_you_mean(name, licenses)));
  } else if (name == "public domain" && file["rights_owner"]) {
    remark(license, "a problem in the public domain has no `rights_owner`");
  } else if (name != "public domain" && name != "unknown" && !has_owner) {
    remark(license, "this license needs a `rights_owner`, an author or a `source`");
  }
}

}  // namespace

double number_between(const Yaml& node, double least, double most) {
  const double value = node.number();
  if (value < least || value > most) {
    node.fail(fmt::format("{} is out of range; give a number from {} to {}", value, least, most));
  }
  return value;
}

Seconds time_limit_in(const Yaml& node) { return Seconds(number_between(node, 0.01, 3600)); }

Bytes memory_limit_in(const Yaml& node) {
  return mib(static_cast<std::uint64_t>(number_between(node, 1, 1 << 20)));
}

void read_limits(Problem& problem, const Yaml& file) {
  const Yaml& limits = file["limits"];
  note_unknown_keys(problem, limits, limit_keys);
  const auto seconds = [&](std::string_view key, auto& target) {
    if (limits[key]) target = Seconds(number_between(limits[key], 0.001, 86400));
  };
  const auto bytes = [&](std::string_view key, Bytes unit, auto& target) {
    if (!limits[key]) return;
    const double count = number_between(limits[key], 0.001, 1 << 20);
    target = Bytes{static_cast<std::uint64_t>(count * static_cast<double>(unit.count))};
  };
  ProblemLimits& into = problem.limits;
  seconds("time_limit", into.time);
  seconds("time_resolution", problem.time_rule.resolution);
  seconds("compilation_time", into.compilation_time);
  seconds("validation_time", into.validation_time);
  seconds("generator_time", into.generator_time);
  bytes("memory", mib(1), into.memory);
  bytes("output", mib(1), into.output);
  bytes("code", kib(1), into.code);
  bytes("compilation_memory", mib(1), into.compilation_memory);
  bytes("validation_memory", mib(1), into.validation_memory);
  bytes("validation_output", mib(1), into.validation_output);
  if (const Yaml& time = short_limit(file, "time_limit", "time_limit"))
    into.time = time_limit_in(time);
  if (const Yaml& memory = short_limit(file, "memory_limit", "memory"))
    into.memory = memory_limit_in(memory);
}

Declared read_metadata(Problem& problem, FolderFormat format) {
  const auto path = find_problem_yaml(problem.root);
  if (path) require_inside(*path, problem.root);
  if (!path) problem.remarks.emplace_back("there is no problem.yaml, so every default applies");
  const Yaml file = path ? Yaml::load(*path) : Yaml();
  note_unknown_keys(problem, file, problem_keys);

  const Yaml& version = file["problem_format_version"];
  Declared declared{.version = version_of(version),
                    .is_flat = format == FolderFormat::domjudge_flat,
                    .validator_arguments = words_of(file["validator_flags"]),
                    .grading = file["grading"] ? file["grading"] : file["scoring"]};
  problem.format = version ? version.text() : "legacy";
  problem.layout = {.is_loose = false,
                    .submissions_folder = problem.root / "submissions",
                    .secret_folder = problem.root / "data/secret",
                    .dialect = dialect_of(declared, version)};
  problem.title = title_in(file["name"]);
  problem.limits.errors_count_as_output = declared.version == Version::current;
  const Yaml& writing = file["allow_file_writing"];
  problem.allows_file_writing = !writing || writing.boolean();
  if (file["grading"] && file["scoring"]) file["scoring"].fail("`grading` is here too; merge them");
  read_objective(problem, declared.grading);
  problem.languages = words_of(file["languages"]);
  std::erase(problem.languages, "all");

  read_kind(problem, declared, file);
  read_limits(problem, file);
  read_time_margins(problem, file["limits"], declared.version);
  read_constants(problem, file["constants"]);
  remark_on_metadata(problem, file, declared.version);
  return declared;
}

}  // namespace judge::icpc
