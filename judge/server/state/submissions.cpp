#include "server/state/submissions.hpp"

#include "base/hash.hpp"
#include "server/state/clock.hpp"

namespace judge::server {
namespace {

// Adjacent literals keep each statement a literal.
#define SELECT_SUBMISSIONS                                                                      \
  "SELECT id, account, problem, received, is_trial, is_queued, uses_attempt, status, verdict, " \
  "test_points, test_maximum, problem_digest, was_run FROM submissions "

std::int64_t clock_time_in(const Row& row, int received) {
  return clock_time_of(Instant(std::chrono::milliseconds(row.integer(received))));
}

std::vector<Submission> select_submissions(Database& database, const char* sql, SqlValues values) {
  std::vector<Submission> found;
  database.read(sql, values, [&](const Row& row) {
    found.push_back({.id = row.integer(0),
                     .account = row.integer(1),
                     .problem = row.bytes(2),
                     .clock_time = clock_time_in(row, 3),
                     .is_trial = row.integer(4) != 0,
                     .uses_attempt = row.integer(6) != 0,
                     .is_queued = row.integer(5) != 0,
                     .was_run = row.integer(12) != 0,
                     .status = status_named(row.bytes(7)),
                     .verdict = parse_verdict(row.bytes(8)),
                     .test_points = row.real(9),
                     .test_maximum = row.real(10),
                     .problem_digest = row.bytes(11)});
  });
  return found;
}

Usage usage_of(Connection& connection, const NewSubmission& submission, std::int64_t now) {
  Usage usage;
  connection.run(
      "SELECT sum(problem = ? AND uses_attempt AND NOT is_trial), sum(is_queued AND status IS "
      "NULL),"
      " sum(received BETWEEN ?2 - 60000 AND ?2 + 60000), sum(size)"
      " FROM submissions WHERE account = ?",
      {submission.problem, now, submission.account}, [&](const Row& row) {
        const auto count = [&](int column) {
          return static_cast<std::size_t>(row.integer(column));
        };
        usage = {count(0), count(1), count(2), {count(3)}};
      });
  return usage;
}

}  // namespace

bool lacks_points(std::optional<double> points, std::optional<double> maximum) {
  return points && maximum && *points + 1e-6 < *maximum;
}

bool Submission::is_solution() const {
  return verdict == Verdict::AC && !lacks_points(test_points, test_maximum);
}

Receipt add_submission(Connection& connection, const NewSubmission& submission,
                       const std::function<void(const Usage&)>& allow) {
  std::vector<std::pair<std::string_view, std::string_view>> files;
  files.reserve(submission.files.size() + 1);
  for (const auto& [name, content] : submission.files) files.emplace_back(name, content);
  if (submission.input) files.emplace_back("", *submission.input);
  Key key("request 1");
  key.add("form", submission.form).add("problem", submission.problem);
  std::size_t size = 0;
  for (const auto& [name, content] : files) {
    key.add(name, sha256(content));
    size += content.size();
  }
  const std::string request = key.digest();
  const std::int64_t received =
      std::chrono::floor<std::chrono::milliseconds>(submission.received.time_since_epoch()).count();
  Receipt receipt;
  receipt.id = connection.number("SELECT id FROM submissions WHERE account = ? AND request = ?",
                                 {submission.account, request});
  receipt.is_new = receipt.id == 0;
  if (!receipt.is_new) return receipt;
  allow(usage_of(connection, submission, received));
  if (submission.input) {
    connection.run("DELETE FROM submissions WHERE account = ? AND is_trial AND NOT is_queued",
                   {submission.account});
  }
  receipt.id = connection.number(
      "INSERT INTO submissions (account, problem, received, clock_time, request, size, is_trial)"
      " VALUES (?, ?, ?, ?, ?, ?, ?) RETURNING id",
      {submission.account, submission.problem, received, clock_time_of(submission.received),
       request, size, submission.input.has_value()});
  for (const auto& [name, content] : files)
    connection.run("INSERT INTO files VALUES (?, ?, ?)", {receipt.id, name, Blob{content}});
  return receipt;
}

std::optional<Submission> find_submission(Database& database, SubmissionId id) {
  const auto found = select_submissions(database, SELECT_SUBMISSIONS "WHERE id = ?", {id});
  return found.empty() ? std::nullopt : std::optional(found.front());
}

std::vector<Submission> submissions_by(Database& database, AccountId account) {
  return select_submissions(
      database, SELECT_SUBMISSIONS "WHERE account = ? AND NOT is_trial ORDER BY id", {account});
}

std::vector<Submission> submissions_to(Database& database, std::string_view problem) {
  return select_submissions(
      database, SELECT_SUBMISSIONS "WHERE problem = ? AND NOT is_trial ORDER BY id", {problem});
}

std::vector<Submission> queued_submissions(Database& database) {
  return select_submissions(database, SELECT_SUBMISSIONS "WHERE is_queued ORDER BY id", {});
}

std::size_t count_from_other_zones(Database& database) {
  std::size_t count = 0;
  database.read("SELECT received, clock_time FROM submissions", {},
                [&](const Row& row) { count += clock_time_in(row, 0) == row.integer(1) ? 0 : 1; });
  return count;
}

std::vector<NamedFile> files_of(Database& database, SubmissionId id) {
  std::vector<NamedFile> files;
  database.read("SELECT name, content FROM files WHERE submission = ? ORDER BY rowid", {id},
                [&](const Row& row) { files.push_back({row.bytes(0), row.bytes(1)}); });
  return files;
}

std::optional<Judgement> judgement_of(Database& database, SubmissionId id) {
  std::optional<Judgement> found;
  database.read("SELECT record FROM judgements WHERE submission = ?", {id},
                [&](const Row& row) { found = judgement_in(row.bytes(0)); });
  return found;
}

int count_start(Database& database, SubmissionId id) {
  std::int64_t starts = 0;
  database.write([&](Connection& connection) {
    starts = connection.number(
        "UPDATE submissions SET starts = starts + 1 WHERE id = ? RETURNING starts", {id});
  });
  return static_cast<int>(starts);
}

void store_judgement(Connection& connection, SubmissionId id, const Judgement& judgement) {
  std::optional<std::string_view> verdict;
  if (judgement.result) verdict = to_string(judgement.result->verdict);
  if (judgement.status == Status::judge_error) verdict = to_string(Verdict::JE);
  const std::string record = record_of(judgement);
  take_off_queue(connection, id);
  connection.run(
      "UPDATE submissions SET times_judged = times_judged + 1,"
      " size = size + iif(times_judged = 0, ?, 0),"
      " uses_attempt = iif(times_judged = 0, ?2, uses_attempt),"
      " (was_run, status, verdict, test_points, test_maximum, problem_digest) ="
      " (?2, ?, ?, ?, ?, ?) WHERE id = ?",
      {record.size(), judgement.was_run, to_string(judgement.status), verdict,
       judgement.test_points, judgement.test_maximum, judgement.problem_digest, id});
  connection.run("REPLACE INTO judgements VALUES (?, ?)", {id, Blob{record}});
}

void take_off_queue(Connection& connection, SubmissionId id) {
  connection.run("UPDATE submissions SET is_queued = 0, starts = 0 WHERE id = ?", {id});
}

void amend_judgement(Database& database, SubmissionId id, const Judgement& judgement) {
  database.write("UPDATE judgements SET record = ? WHERE submission = ?",
                 {Blob{record_of(judgement)}, id});
}

void queue_again(Connection& connection, SubmissionId id) {
  connection.run("UPDATE submissions SET is_queued = 1 WHERE id = ?", {id});
}

}  // namespace judge::server
