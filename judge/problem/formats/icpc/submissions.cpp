// The jury's submissions, and what their folders, their tags and submissions.yaml expect of them.
#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "problem/formats/icpc/entries.hpp"
#include "problem/formats/icpc/package.hpp"
#include "problem/glob.hpp"

namespace judge::icpc {
namespace {

using TimeBound = Expectation::TimeBound;

/// A verdict as the format, DOMjudge or a folder's name spells it.
std::optional<std::string> verdict_code(std::string_view spelling) {
  static const std::map<std::string, std::string> codes{{"ac", "AC"},
                                                        {"accepted", "AC"},
                                                        {"correct", "AC"},
                                                        {"wa", "WA"},
                                                        {"wrong_answer", "WA"},
                                                        {"no_output", "WA"},
                                                        {"presentation_error", "WA"},
                                                        {"tle", "TLE"},
                                                        {"time_limit_exceeded", "TLE"},
                                                        {"timelimit", "TLE"},
                                                        {"rte", "RTE"},
                                                        {"run_time_error", "RTE"},
                                                        {"runtime_error", "RTE"},
                                                        {"run_error", "RTE"},
                                                        {"memory_limit_exceeded", "MLE"},
                                                        {"memory_limit", "MLE"},
                                                        {"output_limit_exceeded", "OLE"},
                                                        {"output_limit", "OLE"},
                                                        {"compiler_error", "CE"},
                                                        {"compile_error", "CE"}};
  const auto found = codes.find(replace_all(lowercase(trim(spelling)), "-", "_"));
  return found == codes.end() ? std::nullopt : std::optional(found->second);
}

TimeBound usual_time_bound(const Expectation& rule) {
  if (rule.required == VerdictCodes{"TLE"}) return TimeBound::upper;
  return rule.permitted && !rule.permitted->contains("TLE") ? TimeBound::lower : TimeBound::none;
}

/// The rule of a predefined folder in 2025-09.
std::optional<Expectation> strict_folder_rule(const std::string& folder) {
  Expectation rule{.origin = "its folder"};
  if (folder == "accepted") {
    rule.permitted = {"AC"};
  } else if (folder == "wrong_answer" || folder == "time_limit_exceeded" ||
             folder == "run_time_error") {
    rule.required = {*verdict_code(folder)};
    rule.permitted = {"AC", *verdict_code(folder)};
  } else if (folder == "rejected") {
    rule.required = {"WA", "TLE", "RTE"};
  } else if (folder == "brute_force") {
    rule.required = {"TLE", "RTE"};
    rule.permitted = {"AC", "TLE", "RTE"};
  } else if (folder == "partially_accepted") {
    rule.best_score = false;
  } else if (const auto code = verdict_code(folder)) {
    rule.sufficient = {*code};
    rule.permitted.reset();
  } else {
    return std::nullopt;
  }
  rule.time_bound = usual_time_bound(rule);
  return rule;
}

/// Legacy juries checked only the overall verdict, so that is enough; the text's rule also is.
std::optional<Expectation> legacy_folder_rule(const std::string& folder, bool is_scoring) {
  auto rule = strict_folder_rule(folder);
  if (!rule) return rule;
  if (folder == "accepted" || folder == "partially_accepted") {
    rule->sufficient = {"AC"};
    if (is_scoring) rule->best_score = folder == "accepted";
    return rule;
  }
  if (rule->time_bound == TimeBound::lower) rule->time_bound = TimeBound::none;
  if (folder == "time_limit_exceeded") rule->permitted = {"AC", "WA", "TLE"};
  if (folder == "run_time_error") rule->permitted = Expectation().permitted;
  rule->sufficient.insert(rule->required.begin(), rule->required.end());
  return rule;
}

/// The verdicts after DOMjudge's @EXPECTED_RESULTS@ in any of the program's files.
VerdictCodes tagged_verdicts(const fs::path& program) {
  constexpr std::string_view tag = "@expected_results@:";
  auto files = visible_entries(program);
  files.emplace_back(program);
  VerdictCodes codes;
  for (const auto& file : files) {
    if (!file.is_regular_file()) continue;
    const std::string text = lowercase(Fd::open(file.path()).read(kib(256)));
    const std::size_t found = text.find(tag);
    if (found == std::string::npos) continue;
    const std::size_t start = found + tag.size();
    const std::string line = text.substr(start, text.find_first_of("\r\n*", start) - start);
    for (const std::string& word : split_words(replace_all(line, ",", " "))) {
      if (const auto code = verdict_code(word)) codes.insert(*code);
    }
  }
  return codes;
}

/// A tag may add verdicts to that of a submission's folder, but not contradict it.
void apply_tag(std::optional<Expectation>& rule, const ProgramSource& source) {
  const VerdictCodes tagged = tagged_verdicts(source.location);
  if (tagged.empty()) return;
  if (rule && (tagged == rule->sufficient || !std::ranges::includes(tagged, rule->sufficient))) {
    return;
  }
  rule = Expectation{
      .origin = "its @EXPECTED_RESULTS@ tag", .sufficient = tagged, .permitted = std::nullopt};
  if (tagged == VerdictCodes{"AC"}) {
    rule->permitted = tagged;
    rule->time_bound = TimeBound::lower;
  }
}

VerdictCodes verdicts_in(const Yaml& list) {
  VerdictCodes codes;
  for (const std::string& word : list.texts()) {
    const auto code = verdict_code(word);
    if (!code) list.fail(fmt::format("\"{}\" is none of AC, WA, TLE and RTE", shorten(word, 40)));
    codes.insert(*code);
  }
  return codes;
}

Expectation::Range score_range_in(const Yaml& node) {
  if (node.is_scalar()) return {node.number(), node.number()};
  if (node.items().size() != 2) node.fail("expected a score, or a range such as [20, 50]");
  return {node.items()[0].number(), node.items()[1].number()};
}

/// Lays the keys of one entry of submissions.yaml over `rule`. Returns whether there were any.
bool read_rule(Expectation& rule, const Yaml& entry) {
  const Yaml& use = entry["use_for_time_limit"];
  if (!entry["permitted"] && !entry["required"] && !entry["score"] && !entry["message"] && !use) {
    return false;
  }
  rule.origin = fmt::format("submissions.yaml:{}", entry.line());
  if (entry["permitted"]) rule.permitted = verdicts_in(entry["permitted"]);
  if (entry["required"]) rule.required = verdicts_in(entry["required"]);
  if (entry["score"]) rule.score = score_range_in(entry["score"]);
  if (entry["message"]) rule.message = entry["message"].text();
  rule.time_bound = usual_time_bound(rule);
  if (use && use.text() == "lower") {
    rule.time_bound = TimeBound::lower;
  } else if (use && use.text() == "upper") {
    rule.time_bound = TimeBound::upper;
  } else if (use && !use.boolean()) {
    rule.time_bound = TimeBound::none;
  }
  return true;
}

void apply_entry(JurySubmission& submission, const Yaml& entry, Expectation* replaced) {
  if (replaced != nullptr) {
    read_rule(*replaced, entry);
  } else if (Expectation rule; read_rule(rule, entry)) {
    submission.expectations.push_back(std::move(rule));
  }
  for (const auto& [key, value] : entry.entries()) {
    const std::string& name = key.text();
    if (name == "language") {
      submission.source.language = value.text();
    } else if (name == "entrypoint") {
      submission.source.entry_point = value.text();
    } else if (name == "model_solution") {
      submission.is_model = value.boolean();
    } else if (name == "authors" || name == "permitted" || name == "required" || name == "score" ||
               name == "message" || name == "use_for_time_limit") {
      continue;
    } else if (!value.is_map()) {
      key.fail(
          fmt::format("unknown key \"{}\"; expected permitted, required, score, message, "
                      "use_for_time_limit, language, entrypoint, authors, model_solution or a "
                      "pattern of cases",
                      shorten(name, 60)));
    } else {
      value.allow_only({"permitted", "required", "score", "message", "use_for_time_limit"});
      if (Expectation rule{.scope = name}; read_rule(rule, value))
        submission.expectations.push_back(std::move(rule));
    }
  }
}

JurySubmission expect_of(ProgramSource source, const Yaml& rules, bool is_strict, bool is_scoring) {
  const std::string folder = fs::path(source.name).parent_path();
  const std::string role = lowercase(folder);
  auto folder_rule = is_strict ? strict_folder_rule(role) : legacy_folder_rule(role, is_scoring);
  if (!is_strict || !folder_rule) apply_tag(folder_rule, source);

  JurySubmission submission{.source = std::move(source)};
  for (const auto& [pattern, entry] : rules.entries()) {
    if (!matches_glob(pattern.text(), submission.source.name)) continue;
    apply_entry(submission, entry,
                folder_rule && pattern.text() == folder ? &*folder_rule : nullptr);
  }
  auto& all = submission.expectations;
  if (folder_rule) all.insert(all.begin(), *folder_rule);
  submission.is_accepted = std::ranges::any_of(all, [](const Expectation& rule) {
    return rule.scope.empty() && rule.permitted == VerdictCodes{"AC"} && rule.best_score != false;
  });
  return submission;
}

}  // namespace

void read_submissions(Problem& problem, const Declared& declared) {
  const Version version = declared.version;
  const fs::path folder = problem.root / "submissions";
  const auto file = find_inside(problem.root, folder / "submissions.yaml");
  const Yaml rules = file ? Yaml::load(*file) : Yaml();
  const bool is_strict = version == Version::current || (version == Version::draft && file);
  const bool has_only_tags = declared.is_flat;
  for (const auto& entry : visible_entries(has_only_tags ? problem.root : folder)) {
    // Early DOMjudge packages have no folders, only tags.
    std::vector<ProgramSource> sources;
    if (entry.is_regular_file() && could_be_program(entry) &&
        !tagged_verdicts(entry.path()).empty()) {
      sources.push_back({.name = entry.path().filename(), .location = entry.path()});
    } else if (has_only_tags || entry.path() == file) {
      continue;
    } else if (entry.is_regular_file()) {
      problem.remarks.push_back(entry.path().native() + " is in no folder, so it is passed over");
    } else {
      sources = programs_in(problem, entry.path(), folder);
    }
    for (ProgramSource& source : sources) {
      problem.submissions.push_back(
          expect_of(std::move(source), rules, is_strict, problem.is_scoring));
    }
  }
  for (const auto& entry : rules.entries()) {
    if (std::ranges::none_of(problem.submissions, [&](const JurySubmission& submission) {
          return matches_glob(entry.key.text(), submission.source.name);
        })) {
      problem.remarks.push_back(entry.key.where() +
                                ": this pattern matches no submission; a name begins with its "
                                "folder, as in accepted/sol.py");
    }
  }
}

}  // namespace judge::icpc
