// The contest that is being held. A change is on the disk before anybody sees it, and readers never
// wait for one. Any thread may call anything.
//
// What the contest's rules do not allow throws http::Refusal with the reason, and changes nothing.
// Whether the caller may ask is for the router to say.
#pragma once

#include <condition_variable>
#include <mutex>
#include <set>
#include <thread>

#include "server/contest/contest_view.hpp"
#include "server/queue/changes.hpp"

namespace judge::server {

/// The longest question or announcement, and how many questions one team may ask.
inline constexpr Bytes longest_clarification = kib(4);
inline constexpr std::size_t most_questions = 200;

class LiveContest {
 public:
  /// Throws Error if contest.yaml has another start than the one that teams have submitted by.
  LiveContest(Database& database, Changes& changes, ContestSetup setup);

  ContestView view_for(const Account& viewer);

  /// As add_submission(). `described` gives its language and entry point.
  Receipt submit(const NewSubmission& submission, const ContestSubmission& described,
                 const std::function<void(const Usage&)>& allow);
  /// Returns its id. A reply is about its question's problem. `seen` is the horizon of the view
  /// that its form was made from: if the very same has been sent since, it is not sent again.
  std::int64_t clarify(Clarification clarification, Instant seen = Instant::max());

  /// Without one, it waits to be scheduled. One that has passed means now. Not once a submission
  /// counts.
  void set_start(std::optional<Instant> start);
  /// Starts a replay now, or anew. What was submitted before then counts for nothing.
  void start_replay();
  /// A freeze that has begun stays. Otherwise it moves with the end, but not into the past.
  void move_end(Instant end);
  void thaw();
  void finalize();
  /// Takes finalize() back.
  void reopen();
  void set_disqualified(const std::string& team, bool is_disqualified);
  /// Gives a verdict by hand. Ranking by score, that can only be a rejection, with no points.
  void overrule(SubmissionId submission, Verdict verdict);

  /// Adds them to the rejudge, for JudgingQueue::resume_rejudge() to queue. A submission that has
  /// no verdict takes the new one at once, and the others wait for apply_rejudge().
  void ask_rejudge(std::span<const SubmissionId> submissions);
  /// Once all are done. Where it ended in a JE, the earlier verdict stays. Both leave alone what
  /// was asked for after `seen`, the horizon of the view that the preview was made from.
  void apply_rejudge(Instant seen = Instant::max());
  void discard_rejudge(Instant seen = Instant::max());

  /// The rest is for the catalogue and the queue.
  std::string label_of(const std::string& problem);
  void note_facts(const std::string& problem, const ProblemFacts& facts);
  /// The one that it had before, once the contest has started.
  std::optional<Seconds> kept_time_limit(const std::string& problem);
  ContestSubmission submission(SubmissionId id);
  std::vector<SubmissionId> awaiting_rejudge();
  /// Takes it off the queue. `started` is the horizon of a view from before its problem was opened.
  void record(SubmissionId submission, const Judgement& judgement,
              const std::vector<ContestRun>& runs, Instant started);

 private:
  class Change;

  std::shared_ptr<const ContestState> state();
  /// `edit` runs within one transaction, and may throw to leave all as it was.
  void change(const std::function<void(Change&)>& edit);
  void adopt_files();
  void announce_phases(const std::stop_token& stop);

  Database& database_;
  Changes& changes_;
  /// Held throughout a change.
  std::mutex change_mutex_;
  /// Guards the next three.
  std::mutex mutex_;
  std::shared_ptr<const ContestState> state_;
  Instant horizon_;
  /// The horizon then stands still, since the change has the next instant.
  bool is_changing_ = false;
  std::condition_variable_any never_;
  std::jthread timer_;
};

}  // namespace judge::server
