// The problems that are served, by their folders' names. Each is opened when it is first needed,
// and again once its files have changed.
#pragma once

#include <chrono>
#include <map>
#include <mutex>

#include "server/contest/live_contest.hpp"
#include "server/http/work_queue.hpp"
#include "server/queue/changes.hpp"
#include "server/queue/engines.hpp"
#include "server/queue/open_problem.hpp"

namespace judge::server {

/// What is known of a problem without running anything. While it does not load, these are the last
/// that did.
struct Listing {
  std::string title;
  std::optional<DueDate> due;
  std::optional<int> attempts;
};

/// The last outcome of opening a problem. Both are empty until there is one.
struct Opening {
  /// The last that opened, even if it has been broken since.
  std::shared_ptr<const OpenProblem> problem;
  std::string fault;
  /// This call began a look at its files, which may bring a newer one.
  bool is_being_checked = false;
};

/// The problem in `folder`, or those beneath it. Throws Error if there is none.
std::map<std::string, fs::path> problems_in(const fs::path& folder);

class Catalogue {
 public:
  /// Whatever lies in `data` is no part of a problem. `contest` is null in the other modes.
  Catalogue(const std::map<std::string, fs::path>& problems, fs::path data, Mode mode,
            LiveContest* contest, Engines& engines, Changes& changes);

  /// In the order in which people count: lab2 before lab10.
  const std::vector<std::string>& names() const { return names_; }
  /// Puts these before the others. Call it before other threads have the catalogue.
  void put_first(const std::vector<std::string>& names);
  bool contains(std::string_view name) const { return entries_.contains(name); }

  Listing listing(std::string_view name);
  /// Does not wait. If that is due, it has the problem's files looked at, and opened if they
  /// have changed, and then announces its topic.
  Opening latest(std::string_view name);
  /// As its files are now, however long that takes. Throws Error.
  std::shared_ptr<const OpenProblem> open(std::string_view name);

 private:
  using Clock = std::chrono::steady_clock;
  struct Entry {
    std::string name;
    fs::path location;
    /// Held while it is opened. It guards the next two.
    std::mutex opening_mutex;
    std::string stamp;
    Clock::time_point opened_at;
    /// These are under the catalogue's mutex.
    Opening opening;
    std::optional<Listing> listing;
    bool is_awaited = false;
    Clock::time_point checked_at;
  };

  Entry& entry_of(std::string_view name);
  std::vector<fs::path> parts_of(const Entry& entry) const;
  std::shared_ptr<const OpenProblem> open_anew(const Entry& entry);
  Opening refresh(Entry& entry);

  fs::path data_;
  Mode mode_;
  LiveContest* contest_;
  Engines& engines_;
  Changes& changes_;
  std::vector<std::string> names_;
  std::map<std::string, Entry, std::less<>> entries_;
  std::mutex mutex_;
  http::WorkQueue openers_;
};

}  // namespace judge::server
