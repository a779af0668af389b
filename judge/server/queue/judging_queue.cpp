#include "server/queue/judging_queue.hpp"

#include <fcntl.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "base/temp_dir.hpp"

namespace judge::server {
namespace {

constexpr AccountId rejudging = 0;
// A submission that ends the server must not do so for ever.
constexpr int most_starts = 20;

bool tells_of_full_disk(std::string_view error) {
  return std::ranges::any_of(std::array{ENOSPC, EDQUOT}, [&](int number) {
    return error.find(strerrordesc_np(number)) != std::string_view::npos;
  });
}

// Only asking for the room shows a quota too.
bool lacks_room_in(const fs::path& folder) try {
  const AtomicFile probe(folder / "room");
  return posix_fallocate(probe.fd().number(), 0, static_cast<off_t>(mib(64).count)) != 0;
} catch (const std::runtime_error& failure) {
  return tells_of_full_disk(failure.what());
}

}  // namespace

JudgingQueue::JudgingQueue(Database& database, Catalogue& catalogue, Engines& engines,
                           Changes& changes, fs::path scratch, Mode mode, LiveContest* contest)
    : database_(database),
      catalogue_(catalogue),
      engines_(engines),
      changes_(changes),
      scratch_(std::move(scratch)),
      mode_(mode),
      contest_(contest) {
  for (const Submission& left : queued_submissions(database))
    turns_.add(left.status ? rejudging : left.account, left.id);
  if (contest != nullptr) {
    try {
      resume_rejudge();
    } catch (const StorageFault& fault) {
      log_line(fmt::format("the rejudge is not resumed: {}", fault.what()));
    }
  }
  // A learner's submission has an engine, and so all the jobs, to itself.
  while (threads_.size() < (mode == Mode::alone ? 1 : engines.settings().jobs))
    threads_.emplace_back([this](const std::stop_token& stop) { work(stop); });
}

void JudgingQueue::add(AccountId account, SubmissionId submission) {
  {
    const std::lock_guard lock(mutex_);
    turns_.add(account, submission);
  }
  has_work_.notify_all();
  changes_.announce_work_of(account);
}

void JudgingQueue::rejudge(std::span<const Submission> submissions) {
  engines_.renew();
  std::set<AccountId> accounts;
  {
    const std::lock_guard rejudge_lock(rejudge_mutex_);
    std::vector<SubmissionId> idle;
    for (const Submission& asked : submissions) {
      accounts.insert(asked.account);
      const std::optional<Submission> now = find_submission(database_, asked.id);
      const std::lock_guard lock(mutex_);
      if (running_.contains(asked.id)) {
        overtaken_.insert(asked.id);
      } else if (now && !now->is_queued) {
        idle.push_back(asked.id);
      }
    }
    database_.write([&](Connection& own) {
      for (const SubmissionId id : idle) queue_again(own, id);
      for (const Submission& asked : submissions) keep_queued_if_overtaken(own, asked.id);
    });
    const std::lock_guard lock(mutex_);
    for (const SubmissionId id : idle) turns_.add(rejudging, id);
  }
  has_work_.notify_all();
  for (const AccountId account : accounts) changes_.announce_work_of(account);
}

void JudgingQueue::keep_queued_if_overtaken(Connection& connection, SubmissionId submission) {
  const std::lock_guard lock(mutex_);
  if (overtaken_.contains(submission)) queue_again(connection, submission);
}

void JudgingQueue::resume_rejudge() {
  std::vector<Submission> waiting;
  for (const SubmissionId id : contest_->awaiting_rejudge())
    waiting.push_back(find_submission(database_, id).value());
  if (!waiting.empty()) rejudge(waiting);
}

std::optional<LiveProgress> JudgingQueue::progress_of(SubmissionId submission) {
  const std::lock_guard lock(mutex_);
  const auto found = running_.find(submission);
  return found == running_.end() ? std::nullopt : std::optional(found->second);
}

void JudgingQueue::work(const std::stop_token& stop) {
  const auto step = [&] { return judge_next(stop); };
  while (!stop.stop_requested()) {
    std::unique_lock lock(mutex_);
    const bool has_turn =
        has_work_.wait_for(lock, stop, Engines::longest_use, [&] { return turns_.has_turn(); });
    lock.unlock();
    if (!has_turn) {
      // An idle engine's warm runtimes may hold far more memory than the server does.
      engines_.renew();
    } else if (mode_ != Mode::alone) {
      keep_trying([&] { engines_.repeat_as_one_job(step); }, stop);
    } else {
      step();
    }
  }
}

bool JudgingQueue::judge_next(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  if (!turns_.has_turn() || stop.stop_requested()) return false;
  const Turn turn = turns_.take();
  const SubmissionId id = turn.submission;
  // Judging again may use every judge that nobody else wants.
  if (turn.account == rejudging) turns_.end(turn);
  running_[id] = {};
  lock.unlock();
  std::optional<Submission> submission;
  keep_trying([&] { submission = find_submission(database_, id); }, stop);
  if (submission) judge(*submission, stop);
  {
    const std::scoped_lock both(rejudge_mutex_, mutex_);
    running_.erase(id);
    if (turn.account != rejudging) turns_.end(turn);
    if (overtaken_.erase(id) > 0) turns_.add(rejudging, id);
  }
  has_work_.notify_all();
  if (submission) changes_.announce_work_of(submission->account);
  return true;
}

void JudgingQueue::judge(const Submission& submission, const std::stop_token& stop) {
  if (contest_ != nullptr && !contest_->submission(submission.id).awaits_judging()) {
    const auto write = [&](Connection& own) {
      take_off_queue(own, submission.id);
      keep_queued_if_overtaken(own, submission.id);
    };
    keep_trying([&] { database_.write(write); }, stop);
    return;
  }
  int starts = 0;
  keep_trying([&] { starts = count_start(database_, submission.id); }, stop);
  if (starts > most_starts) {
    const Judgement given_up = Judgement::of_error(
        fmt::format("the server ended {} times while judging this submission", most_starts));
    store(submission, given_up, {}, Instant::max(), stop);
    return;
  }
  // An error may be a passing one: a test that was just being saved, or the server being stopped.
  for (bool keeps_error = false; !stop.stop_requested();) {
    report(submission, [](LiveProgress& progress) { progress = {}; });
    const Try outcome = try_to_judge(submission, keeps_error, stop);
    if (outcome == Try::stored) return;
    keeps_error = outcome == Try::failed;
    pause(std::chrono::milliseconds(keeps_error ? 200 : 2000), stop);
  }
}

JudgingQueue::Try JudgingQueue::try_to_judge(const Submission& submission, bool keeps_error,
                                             const std::stop_token& stop) {
  const bool is_for_mark = mode_ == Mode::classroom && !submission.is_trial;
  const Instant started = contest_ != nullptr ? contest_->view_for({}).horizon() : Instant();
  std::vector<ContestRun> runs;
  Observer silent;
  std::shared_ptr<Engine> engine;
  std::optional<TempDir> scratch;
  Practice judged;
  try {
    const std::shared_ptr<const OpenProblem> open = catalogue_.open(submission.problem);
    const auto on_case = [&](const CaseResult& test) {
      report(submission, [&](LiveProgress& progress) { progress.cases[test.name] = test.verdict; });
    };
    SentFiles sent{files_of(database_, submission.id), scratch.emplace(scratch_).path(), on_case};
    if (contest_ != nullptr) {
      engine = engines_.shared();
      judged = {judge_for_contest(*engine, *open, sent, contest_->submission(submission.id))};
      runs = runs_in(judged.judgement, open->problem());
    } else if (is_for_mark) {
      // When each hidden case ends is for no student to see.
      sent.on_case = nullptr;
      engine = engines_.shared();
      judged = {judge_for_mark(*engine, *open, sent)};
    } else {
      engine = engines_.fresh(silent);
      judged = judge_for_practice(*engine, *open, sent);
    }
  } catch (const std::exception& failure) {
    judged = {Judgement::of_error(failure.what())};
  }
  Judgement& judgement = judged.judgement;
  if (judgement.status == Status::judge_error) {
    // The words alone may be the submission's own, quoted by a validator that it has crashed.
    if (tells_of_full_disk(judgement.judge_error)) {
      engines_.renew();
      if (lacks_room_in(scratch_) || lacks_room_in(Cache::default_folder()))
        return Try::lacked_room;
    }
    if (!keeps_error) return Try::failed;
    log_line(fmt::format("submission {}: {}", submission.id, judgement.judge_error));
  }
  store(submission, judgement, runs, started, stop);
  if (!judged.look_for_cause) return Try::stored;
  report(submission, [](LiveProgress& progress) { progress.looks_for_cause = true; });
  try {
    judged.look_for_cause(judgement);
    amend_judgement(database_, submission.id, judgement);
  } catch (const std::exception& failure) {
    log_line(fmt::format("cannot look for the cause: {}", failure.what()));
  }
  return Try::stored;
}

void JudgingQueue::store(const Submission& submission, const Judgement& judgement,
                         const std::vector<ContestRun>& runs, Instant started,
                         const std::stop_token& stop) {
  if (contest_ != nullptr)
    keep_trying([&] { contest_->record(submission.id, judgement, runs, started); }, stop);
  const auto write = [&](Connection& own) {
    if (contest_ == nullptr) store_judgement(own, submission.id, judgement);
    keep_queued_if_overtaken(own, submission.id);
  };
  keep_trying([&] { database_.write(write); }, stop);
  changes_.announce_work_of(submission.account);
}

void JudgingQueue::keep_trying(const std::function<void()>& write, const std::stop_token& stop) {
  for (bool is_first = true; !stop.stop_requested(); is_first = false) {
    try {
      write();
      return;
    } catch (const std::exception& failure) {
      if (is_first) log_line(fmt::format("judging waits until this is mended: {}", failure.what()));
    }
    pause(std::chrono::milliseconds(500), stop);
  }
}

void JudgingQueue::pause(std::chrono::milliseconds time, const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  has_work_.wait_for(lock, stop, time, [] { return false; });
}

void JudgingQueue::report(const Submission& submission,
                          const std::function<void(LiveProgress&)>& change) {
  {
    const std::lock_guard lock(mutex_);
    change(running_.at(submission.id));
  }
  changes_.announce(account_topic(submission.account));
}

}  // namespace judge::server
