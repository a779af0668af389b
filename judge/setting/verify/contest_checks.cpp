#include "setting/verify/contest_checks.hpp"

#include <map>

#include "base/text.hpp"
#include "base/yaml.hpp"
#include "problem/contest_accounts.hpp"
#include "problem/contest_rules.hpp"

namespace judge {
namespace {

std::string uuid_of(const Problem& problem) {
  const fs::path file = problem.root / "problem.yaml";
  if (problem.layout.dialect == Dialect::other || !fs::exists(file)) return {};
  const Yaml metadata = Yaml::load(file);
  return metadata["uuid"].is_scalar() ? metadata["uuid"].text() : "";
}

Check check_distinct(const Contest& contest, std::span<const Problem* const> problems) {
  Check check{.name = "problems"};
  std::map<std::string, const Problem*> by_uuid;
  std::map<std::string, const Problem*> by_title;
  const auto twin_in = [](auto& seen, const std::string& text, const Problem* problem) {
    const Problem* first = seen.emplace(lowercase(trim(text)), problem).first->second;
    return text.empty() || first == problem ? nullptr : first;
  };
  for (const Problem* problem : problems) {
    if (const Problem* twin = twin_in(by_uuid, uuid_of(*problem), problem)) {
      check.errors.push_back(
          fmt::format("{} and {} have the same uuid; put a new one in the copy's problem.yaml",
                      twin->name, problem->name));
    }
    if (const Problem* twin = twin_in(by_title, problem->title, problem)) {
      check.warnings.push_back(
          fmt::format("{} and {} are both called \"{}\"; change a `name` in problem.yaml",
                      twin->name, problem->name, problem->title));
    }
  }
  std::vector<std::string> labels;
  labels.reserve(contest.problems.size());
  for (const Contest::Entry& entry : contest.problems) labels.push_back(entry.label);
  check.summary = join(labels, " ");
  return check;
}

Check check_rules(Observer& observer, const ProblemSet& set) {
  const fs::path& root = set.folder.root;
  ContestRules rules = read_contest_rules(root);
  rules.warnings.insert(rules.warnings.end(), set.contest.warnings.begin(),
                        set.contest.warnings.end());
  const ContestTimes& times = rules.times;
  const auto minutes = [](ContestTime time) {
    return count_of(std::chrono::floor<std::chrono::minutes>(time).count(), "minute");
  };
  Check check{"rules", fmt::format("{}, {}{}", minutes(times.duration),
                                   times.freeze.count() > 0 ? "frozen for " + minutes(times.freeze)
                                                            : "no freeze",
                                   times.start ? "" : ", started by the jury")};
  // With no accounts the file may be only for a booklet or another judge, and --strict lets it be.
  if (find_accounts_file(root)) {
    check.warnings = rules.warnings;
  } else {
    for (const std::string& warning : rules.warnings) observer.warn(warning);
  }
  return check;
}

Check check_people(const fs::path& root) {
  const ContestPeople people = read_contest_people(root, find_accounts_file(root));
  return {.name = "people",
          .summary = fmt::format("{}, {}", count_of(people.participants.teams.size(), "team"),
                                 count_of(people.accounts.size(), "account")),
          .warnings = people.warnings};
}

}  // namespace

Verification check_contest(Observer& observer, const ProblemSet& set,
                           std::span<const Problem* const> problems) {
  Verification verification{.name = set.folder.name,
                            .title = set.contest.title,
                            .failure = set.failure,
                            .is_contest = true};
  const auto attempt = [&](const std::function<Check()>& check) {
    const std::string failure = failure_of([&] { verification.checks.push_back(check()); });
    if (verification.failure.find(failure) != std::string::npos) return;
    verification.failure += (verification.failure.empty() ? "" : "\n") + failure;
  };
  if (set.kind == ProblemSet::Kind::contest) {
    attempt([&] { return check_rules(observer, set); });
    attempt([&] { return check_people(set.folder.root); });
  }
  if (set.failure.empty()) attempt([&] { return check_distinct(set.contest, problems); });
  return verification;
}

}  // namespace judge
