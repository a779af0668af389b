#include "server/queue/catalogue.hpp"

#include <algorithm>
#include <cstring>
#include <set>

#include "judging/scoring.hpp"
#include "problem/contest.hpp"
#include "problem/formats/plain/pairing.hpp"
#include "problem/load.hpp"

namespace judge::server {
namespace {

constexpr std::chrono::seconds check_interval{1};
// The cause may lie outside the problem's files: a full disk, or a compiler that is missing.
constexpr std::chrono::seconds retry_interval{5};

class WarningLog : public Observer {
  void warn(std::string_view message) override { log_line(message); }
};

Listing listing_of(const Problem& problem) {
  return {.title = problem.title.empty() ? problem.name : problem.title,
          .due = due_date_of(problem),
          .attempts = problem.assignment ? problem.assignment->attempts : std::nullopt};
}

bool has_plain_tests(const fs::path& folder) {
  try {
    return !plain::find_cases(folder).empty();
  } catch (const Error&) {
    // It has tests that do not pair up, as its page will say.
    return true;
  }
}

std::vector<fs::path> locations_in(const fs::path& folder) {
  if (!fs::is_directory(folder)) return {folder};
  const std::vector<fs::path> packages = find_packages(folder);
  if (packages.empty() ? has_plain_tests(folder) : packages.front() == folder) return {folder};
  std::vector<fs::path> found = packages;
  std::set<fs::path> with_packages;
  for (const fs::path& package : packages)
    with_packages.insert(*package.lexically_relative(folder).begin());
  for (const fs::path& entry : list_folder(folder)) {
    if (fs::is_directory(entry) && !is_clutter(entry) &&
        !with_packages.contains(entry.filename()) && has_plain_tests(entry)) {
      found.push_back(entry);
    }
  }
  return found;
}

}  // namespace

std::map<std::string, fs::path> problems_in(const fs::path& folder) {
  const std::vector<fs::path> found = locations_in(folder);
  if (found.empty()) {
    throw Error("{}: holds no problem or assignment; `judge new` starts one", folder.native());
  }
  std::map<std::string, fs::path> problems;
  for (const fs::path& location : found) {
    const fs::path name = fs::is_directory(location) ? location.filename() : location.stem();
    const auto [earlier, is_new] = problems.emplace(name, location);
    if (is_new) continue;
    throw Error("{} and {} have the same name, by which submissions are kept; rename one",
                earlier->second.native(), location.native());
  }
  return problems;
}

Catalogue::Catalogue(const std::map<std::string, fs::path>& problems, fs::path data, Mode mode,
                     LiveContest* contest, Engines& engines, Changes& changes)
    : data_(std::move(data)),
      mode_(mode),
      contest_(contest),
      engines_(engines),
      changes_(changes),
      openers_(2, problems.size()) {
  for (const auto& [name, location] : problems) {
    names_.push_back(name);
    entries_[name].name = name;
    entries_[name].location = location;
  }
  std::ranges::sort(names_, [](const std::string& a, const std::string& b) {
    return strverscmp(a.c_str(), b.c_str()) < 0;
  });
}

void Catalogue::put_first(const std::vector<std::string>& names) {
  std::ranges::stable_sort(names_, {},
                           [&](const std::string& name) { return std::ranges::find(names, name); });
}

Catalogue::Entry& Catalogue::entry_of(std::string_view name) {
  const auto found = entries_.find(name);
  if (found == entries_.end())
    throw Error("the problem {} is no longer served; put its folder back", name);
  return found->second;
}

std::vector<fs::path> Catalogue::parts_of(const Entry& entry) const {
  if (!fs::is_directory(entry.location)) return {entry.location};
  std::vector<fs::path> parts;
  for (const fs::path& part : list_folder(entry.location)) {
    if (!is_clutter(part) && !is_within(data_, part)) parts.push_back(part);
  }
  return parts;
}

Listing Catalogue::listing(std::string_view name) {
  Entry& entry = entry_of(name);
  std::unique_lock lock(mutex_);
  if (entry.listing) return *entry.listing;
  lock.unlock();
  Listing loaded{.title = std::string(name)};
  try {
    loaded = listing_of(load_problem(entry.location));
  } catch (const std::runtime_error& failure) {
    log_line(failure.what());
  }
  lock.lock();
  if (!entry.listing) entry.listing = loaded;
  return *entry.listing;
}

Opening Catalogue::latest(std::string_view name) {
  Entry& entry = entry_of(name);
  const std::lock_guard lock(mutex_);
  Opening opening = entry.opening;
  if (entry.is_awaited || Clock::now() - entry.checked_at < check_interval) return opening;
  opening.is_being_checked = entry.is_awaited = openers_.post([this, &entry] {
    refresh(entry);
    std::unique_lock own_lock(mutex_);
    entry.is_awaited = false;
    entry.checked_at = Clock::now();
    own_lock.unlock();
    changes_.announce(problem_topic(entry.name));
  });
  return opening;
}

std::shared_ptr<const OpenProblem> Catalogue::open(std::string_view name) {
  const Opening opening = refresh(entry_of(name));
  if (!opening.fault.empty()) throw Error("{}", opening.fault);
  return opening.problem;
}

std::shared_ptr<const OpenProblem> Catalogue::open_anew(const Entry& entry) {
  WarningLog warnings;
  const std::unique_ptr<Engine> engine = engines_.fresh(warnings);
  // A limit that was inferred again, on a busy machine, would not be the one that others have had.
  if (contest_ != nullptr && !engine->settings.time_limit &&
      !load_problem(entry.location).limits.time)
    engine->settings.time_limit = contest_->kept_time_limit(entry.name);
  const std::string label = contest_ == nullptr ? "" : contest_->label_of(entry.name);
  auto open = std::make_shared<OpenProblem>(
      *engine, entry.location, [&] { return parts_of(entry); }, mode_, label);
  if (contest_ != nullptr) {
    const Problem& problem = open->problem();
    contest_->note_facts(entry.name, {problem.limits.time.value(), problem.cases.size(),
                                      problem.is_scoring ? highest_score(problem) : pass_fail_score,
                                      open->digest()});
  }
  return open;
}

Opening Catalogue::refresh(Entry& entry) {
  const std::lock_guard opening_lock(entry.opening_mutex);
  // Only those who hold that lock change it.
  Opening opening = entry.opening;
  const std::string earlier_fault = opening.fault;
  try {
    // Taken first, so that an edit during the opening leads to another.
    std::string stamp = std::to_string(engines_.cache_generation());
    for (const fs::path& part : parts_of(entry))
      stamp += part.filename().native() + tree_stamp(part);
    const bool is_retry = !opening.fault.empty() && Clock::now() - entry.opened_at > retry_interval;
    if (stamp == entry.stamp && !is_retry) return opening;
    entry.stamp = std::move(stamp);
    opening = {open_anew(entry)};
  } catch (const std::exception& failure) {
    opening.fault = failure.what();
    if (opening.fault != earlier_fault) log_line(opening.fault);
  }
  entry.opened_at = Clock::now();
  {
    const std::lock_guard lock(mutex_);
    entry.opening = opening;
    if (opening.problem) entry.listing = listing_of(opening.problem->problem());
  }
  changes_.announce(class_topic);
  return opening;
}

}  // namespace judge::server
