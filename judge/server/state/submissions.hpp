// Submissions from their arrival to their judgement. One stays queued until the transaction that
// stores its judgement, so whenever the server dies, none is lost and none gets two.
#pragma once

#include <span>
#include <vector>

#include "problem/contest_rules.hpp"
#include "server/state/accounts.hpp"
#include "server/state/judgement.hpp"

namespace judge::server {

using SubmissionId = std::int64_t;

bool lacks_points(std::optional<double> points, std::optional<double> maximum);

struct Submission {
  SubmissionId id = 0;
  AccountId account = 0;
  std::string problem;
  /// When it arrived, as DueDate counts, in the zone that the server has now.
  std::int64_t clock_time = 0;
  /// A run on an input of one's own. Only an account's latest is kept, and no list has it.
  bool is_trial = false;
  /// The first judgement settles it, since the student is then told, and acts on that.
  bool uses_attempt = true;
  /// It waits or is being judged. The rest is from the judgement before, if there was one.
  bool is_queued = true;
  bool was_run = false;
  std::optional<Status> status;
  std::optional<Verdict> verdict;
  std::optional<double> test_points;
  std::optional<double> test_maximum;
  std::string problem_digest;

  /// It is accepted, with all the points that there are.
  bool is_solution() const;
};

struct NewSubmission {
  AccountId account = 0;
  std::string problem;
  Instant received;
  /// Names the form that it came by.
  std::string form;
  std::vector<NamedFile> files;
  /// Makes it a trial.
  std::optional<std::string> input;
};

/// What an account has stored before.
struct Usage {
  std::size_t attempts = 0;
  std::size_t waiting = 0;
  std::size_t in_last_minute = 0;
  /// Of its files, and of their first judgements.
  Bytes size;
};

struct Receipt {
  SubmissionId id = 0;
  /// False if the same form was sent before, with the same files.
  bool is_new = true;
};

/// `allow` throws to refuse it. No other submission can come in between.
Receipt add_submission(Connection& connection, const NewSubmission& submission,
                       const std::function<void(const Usage&)>& allow);

std::optional<Submission> find_submission(Database& database, SubmissionId id);
/// All three are oldest first.
std::vector<Submission> submissions_by(Database& database, AccountId account);
std::vector<Submission> submissions_to(Database& database, std::string_view problem);
std::vector<Submission> queued_submissions(Database& database);
/// How many arrived while the server's clock was set to another time zone.
std::size_t count_from_other_zones(Database& database);

/// As they were sent. A trial's input is the one without a name.
std::vector<NamedFile> files_of(Database& database, SubmissionId id);
std::optional<Judgement> judgement_of(Database& database, SubmissionId id);

/// How often its judging has now begun, since it was queued.
int count_start(Database& database, SubmissionId id);
/// Takes it off the queue too.
void store_judgement(Connection& connection, SubmissionId id, const Judgement& judgement);
void take_off_queue(Connection& connection, SubmissionId id);
/// Adds what was found after the verdict.
void amend_judgement(Database& database, SubmissionId id, const Judgement& judgement);
void queue_again(Connection& connection, SubmissionId id);

}  // namespace judge::server
