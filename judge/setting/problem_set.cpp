#include "setting/problem_set.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "testdata/open_problem.hpp"

namespace judge {
namespace {

void warn_of_unlisted(Observer& observer, const Contest& contest,
                      const std::vector<fs::path>& packages) {
  std::vector<std::string> names;
  for (const fs::path& package : packages) {
    if (std::ranges::count(contest.problems, package, &Contest::Entry::location) == 0)
      names.push_back(package.lexically_relative(contest.root));
  }
  if (names.empty()) return;
  observer.warn(fmt::format("left out, as problems.yaml does not list {}: {}",
                            names.size() == 1 ? "it" : "them", join(names, ", ")));
}

}  // namespace

ProblemFolder ProblemSet::open(const Contest::Entry& entry) const {
  if (!entry.fault.empty()) throw Error("{}", entry.fault);
  ProblemFolder member = open_folder(entry.location);
  if (!member.unpacked) member.unpacked = folder.unpacked;
  return member;
}

ProblemSet open_problem_set(Observer& observer, const fs::path& location) {
  ProblemSet set{.folder = open_folder(locate_problem(location))};
  const fs::path& root = set.folder.root;
  const std::vector<fs::path> packages = find_packages(root);
  const bool is_contest = has_contest_files(root);
  if (packages.empty() ? !is_contest : packages.front() == root) return set;

  // CMS has a contest.yaml too, whose keys mean other things.
  const bool is_for_cms = !fs::exists(root / "problems.yaml") && !packages.empty() &&
                          std::ranges::all_of(packages, keeps_solutions_in_sol);
  set.kind = is_contest && !is_for_cms ? ProblemSet::Kind::contest : ProblemSet::Kind::packages;
  set.failure = failure_of([&] { set.contest = read_contest(root, MissingProblems::kept); });
  if (!set.failure.empty()) {
    set.contest = {.root = root, .title = set.folder.name};
    for (const fs::path& package : packages) set.contest.problems.push_back({.location = package});
  } else if (set.contest.problems.empty()) {
    throw Error("{}: this contest has no problems yet; `judge new NAME` in its folder adds one",
                location.native());
  }
  warn_of_unlisted(observer, set.contest, packages);
  return set;
}

std::string labelled(std::string_view label, std::string_view name) {
  return label.empty() ? std::string(name) : fmt::format("{}. {}", label, name);
}

std::string failure_of(const std::function<void()>& work) {
  try {
    work();
    return {};
  } catch (const Cancelled&) {
    throw;
  } catch (const std::runtime_error& error) {
    return error.what();
  }
}

}  // namespace judge
