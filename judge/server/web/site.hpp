// What pages are made from, and what a page is.
#pragma once

#include "server/http/refusal.hpp"
#include "server/queue/judging_queue.hpp"
#include "server/web/access.hpp"
#include "server/web/address.hpp"
#include "server/web/drawn_scoreboard.hpp"
#include "server/web/rate_limit.hpp"

namespace judge::server {

struct Site {
  /// The served folder's name.
  std::string title;
  Mode mode = Mode::alone;
  /// Signs in somebody who serves alone. Empty where people have passwords.
  std::string entry_key;
  /// Private, hidden from submissions, and removed at the end. Make a TempDir within it.
  fs::path scratch;
  Address address;
  Database& database;
  Changes& changes;
  Engines& engines;
  Catalogue& catalogue;
  JudgingQueue& queue;
  /// Null in the other modes.
  LiveContest* contest = nullptr;
  /// Those that are installed.
  std::vector<Language> languages;
  /// Wrong passwords for an account from one address, and from all. One address cannot use up the
  /// second, and so cannot lock an account out for others.
  RateLimit guesses_from_client{10, std::chrono::seconds(30)};
  RateLimit guesses_at_account{50, std::chrono::seconds(10)};
  DrawnScoreboards scoreboards;

  bool is_for_class() const { return mode == Mode::classroom; }
  bool has_passwords() const { return entry_key.empty(); }
  /// Whom to tell of a fault.
  std::string_view staff() const { return contest != nullptr ? "the jury" : "your teacher"; }
};

/// A request that has passed the guards and the table of access.
struct Visit {
  Site& site;
  http::Request request;
  Instant arrived;
  /// From before anything was read for it.
  Changes::Version version = 0;
  Account account;
  /// Every form that is posted must have it, as the field "token".
  std::string form_token;

  /// Absent in the other modes, and for a request that is refused before it is identified.
  std::optional<ContestView> contest;

  /// What the route's pattern names. A submission brings its problem and its student.
  std::string problem;
  std::optional<Submission> submission;
  std::optional<Account> student;
  /// Filled in if the route waits for it.
  Opening opening;

  /// For limits: the account, or a visitor's address.
  std::string requester() const;
  bool may_see(Subject subject) const { return grant_for(subject, account.role) == Grant::yes; }
  /// Throws Refusal if the problem could not be opened.
  const OpenProblem& open_problem() const;
};

/// Thrown to answer with a page that gives the reason.
using http::Refusal;

/// Each kind has threads of its own, so that no kind holds up another.
enum class Workload { page, write, password, report };

struct Route {
  std::string_view method;
  /// Such as "/problems/{problem}/submit". The others are {submission}, {student} and {any}.
  std::string_view pattern;
  Subject subject;
  http::Response (*answer)(const Visit&);
  Workload workload = Workload::page;
  /// The request waits until the problem is open, or else gets a page that asks for patience.
  bool needs_open_problem = false;
  Bytes largest_body = kib(64);
  /// Its page waits for news of every team's submissions, and not only of the viewer's.
  bool follows_all_teams = false;
};

}  // namespace judge::server
