// Judges the submissions that the database has as queued, on threads that serve no pages.
#pragma once

#include <condition_variable>
#include <set>
#include <thread>

#include "server/queue/catalogue.hpp"
#include "server/queue/judge_files.hpp"
#include "server/queue/turns.hpp"

namespace judge::server {

/// How far the judging of a submission has come.
struct LiveProgress {
  /// It may give hidden tests away.
  std::map<std::string, std::optional<Verdict>> cases;
  /// The verdict is stored already.
  bool looks_for_cause = false;
};

class JudgingQueue {
 public:
  /// Starts on what an earlier run left. In a class, all but trials are judged for a mark.
  /// `contest` is null in the other modes.
  JudgingQueue(Database& database, Catalogue& catalogue, Engines& engines, Changes& changes,
               fs::path scratch, Mode mode, LiveContest* contest);

  /// For one that has just been stored.
  void add(AccountId account, SubmissionId submission);
  /// Each keeps its judgement until it has the new one. Together they take one account's turns.
  void rejudge(std::span<const Submission> submissions);
  /// Queues those of a contest's rejudge that are not done.
  void resume_rejudge();

  /// Nothing unless it is being judged. Take it before reading the judgement.
  std::optional<LiveProgress> progress_of(SubmissionId submission);

 private:
  enum class Try { stored, failed, lacked_room };

  void work(const std::stop_token& stop);
  /// False if it is nobody's turn.
  bool judge_next(const std::stop_token& stop);
  void judge(const Submission& submission, const std::stop_token& stop);
  /// Stores the judgement, unless it is an error and `keeps_error` is false, or a disk is full.
  Try try_to_judge(const Submission& submission, bool keeps_error, const std::stop_token& stop);
  void store(const Submission& submission, const Judgement& judgement,
             const std::vector<ContestRun>& runs, Instant started, const std::stop_token& stop);
  /// Ends every write that takes a running submission off the queue, so that neither a page nor a
  /// restart takes the judgement from before a rejudge for the last.
  void keep_queued_if_overtaken(Connection& connection, SubmissionId submission);
  /// Repeats `write` for as long as the disk is full.
  void keep_trying(const std::function<void()>& write, const std::stop_token& stop);
  void pause(std::chrono::milliseconds time, const std::stop_token& stop);
  void report(const Submission& submission, const std::function<void(LiveProgress&)>& change);

  Database& database_;
  Catalogue& catalogue_;
  Engines& engines_;
  Changes& changes_;
  fs::path scratch_;
  Mode mode_;
  LiveContest* contest_;
  /// Held from storing that submissions are queued to listing them here. None leaves `running_`
  /// meanwhile.
  std::mutex rejudge_mutex_;
  std::mutex mutex_;
  std::condition_variable_any has_work_;
  Turns turns_;
  std::map<SubmissionId, LiveProgress> running_;
  /// Those that were running when they were to be judged again.
  std::set<SubmissionId> overtaken_;
  std::vector<std::jthread> threads_;
};

}  // namespace judge::server
