// The keys are those that both the ICPC contest package and DOMjudge's importer know.
#include "setting/export/contest/contest_files.hpp"

#include <fmt/chrono.h>

#include "problem/contest_rules.hpp"
#include "problem/formats/icpc/entries.hpp"
#include "setting/yaml_text.hpp"

namespace judge {
namespace {

// In quotes, or YAML 1.1 takes it for a number in base 60.
std::string quoted_duration(ContestTime time) {
  const std::chrono::hh_mm_ss parts(std::chrono::floor<std::chrono::seconds>(time));
  return fmt::format("'{}:{:02}:{:02}'", parts.hours().count(), parts.minutes().count(),
                     parts.seconds().count());
}

std::string lines_of_times(const ContestTimes& times, bool is_for_domjudge,
                           std::vector<std::string>& warnings) {
  std::string text;
  if (times.start) {
    text = fmt::format("start_time: {:%FT%T}+00:00\n",
                       fmt::gmtime(std::chrono::system_clock::to_time_t(*times.start)));
  } else if (is_for_domjudge) {
    text = "start_time: 2099-01-01T00:00:00+00:00\n";
    warnings.emplace_back(
        "DOMjudge needs a start, so this contest has one in 2099; change it there, or put a "
        "`start_time` in contest.yaml");
  }
  text += fmt::format("duration: {}\n", quoted_duration(times.duration));
  if (times.freeze.count() == 0) return text;
  // DOMjudge reads only two digits of the hours when it works out where the freeze begins.
  if (is_for_domjudge && times.duration >= std::chrono::hours(100))
    return text + fmt::format("freeze: {}\n", quoted_duration(times.duration - times.freeze));
  return text + fmt::format("scoreboard_freeze_duration: {}\n", quoted_duration(times.freeze));
}

}  // namespace

std::vector<ZipEntry> contest_files_for(const Contest& contest, std::optional<PackageForm> form,
                                        std::vector<std::string>& warnings) {
  const bool is_for_domjudge = form == PackageForm::domjudge;
  const ContestRules rules = read_contest_rules(contest.root);
  std::string text = fmt::format("id: {}\nname: {}\n{}penalty_time: {}\npublic: {}\n",
                                 yaml_quoted(rules.id), yaml_quoted(contest.title),
                                 lines_of_times(rules.times, is_for_domjudge, warnings),
                                 rules.penalty.count(), rules.is_public);
  if (rules.ranks_by_score)
    text += fmt::format("scoreboard_type: {}\n", *rules.ranks_by_score ? "score" : "pass-fail");
  if (is_for_domjudge) {
    if (!rules.languages.empty())
      warnings.emplace_back(
          "DOMjudge does not import the contest's `languages`; choose them there");
    return {{"contest.yaml", text}};
  }

  if (!rules.languages.empty()) text += fmt::format("languages: {}\n", yaml_list(rules.languages));
  // For the cover of BAPCtools' booklet.
  text += fmt::format("title: {}\n", yaml_quoted(contest.title));
  if (const auto file = icpc::find_inside(contest.root, "contest.yaml")) {
    text += copied_keys(Yaml::load(*file), {"subtitle", "year", "author", "test_session"});
  }
  std::vector<ZipEntry> files{{"contest.yaml", text}};
  for (const fs::directory_entry& entry : icpc::visible_entries(contest.root)) {
    if (entry.is_regular_file() && !entry.is_symlink() &&
        name_matches(entry.path(), {"logo.*", "*.tex", "*.sty", "*.cls"}))
      files.push_back({entry.path().filename(), entry.path()});
  }
  return files;
}

std::string problems_yaml_entry(const Contest::Entry& entry, std::size_t ordinal,
                                const Problem& problem) {
  std::string text =
      fmt::format("- id: {}\n  label: {}\n  ordinal: {}\n  name: {}\n  time_limit: {:#}\n",
                  yaml_quoted(entry.id()), yaml_quoted(entry.label), ordinal,
                  yaml_quoted(problem.title.empty() ? entry.id() : problem.title),
                  problem.limits.time.value().count());
  if (!entry.rgb.empty()) text += fmt::format("  rgb: {}\n", yaml_quoted(entry.rgb));
  if (!entry.color.empty()) text += fmt::format("  color: {}\n", yaml_quoted(entry.color));
  return text;
}

}  // namespace judge
