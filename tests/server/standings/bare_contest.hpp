// A contest with a real database, and with neither server nor judge.
#pragma once

#include "server/contest/live_contest.hpp"
#include "server/http/refusal.hpp"
#include "support/folder.hpp"

namespace judge::server {

/// It lasts five hours, of which the last is frozen. Its teams are t0 to t3, of which the last is
/// hidden, and its problems p0 and p1.
class BareContest {
 public:
  explicit BareContest(ContestTime gone, bool ranks_by_score = false) {
    using namespace std::chrono_literals;
    setup.rules.times = {std::chrono::floor<ContestTime>(Instant::clock::now() - gone), 5h, 1h};
    setup.ranks_by_score = ranks_by_score;
    setup.problems = {{"p0", "A"}, {"p1", "B"}};
    setup.participants.groups = {{"all", "All"}};
    database_.write([&](Connection& connection) {
      jury.id = save_account(connection, jury);
      for (const std::string id : {"t0", "t1", "t2", "t3"}) {
        setup.participants.teams.push_back(
            {.id = id, .name = id, .groups = {"all"}, .is_hidden = id == "t3"});
        Account& account = teams.emplace_back(Account{.login = id, .role = Role::student});
        account.id = save_account(connection, account);
        setup.team_of_account[account.id] = id;
      }
    });
    restart();
    for (const char* id : {"p0", "p1"}) contest_->note_facts(id, {.max_score = 100});
  }

  void restart() { contest_.emplace(database_, changes_, setup); }
  LiveContest* operator->() { return &*contest_; }
  Instant start() const { return setup.rules.times.start.value(); }
  Schedule schedule() { return contest_->view_for({}).schedule(); }

  SubmissionId submit(const Account& account, std::size_t problem, ContestTime time) {
    const NewSubmission sent{account.id, setup.problems[problem].id, start() + time,
                             std::to_string(++forms_)};
    return contest_->submit(sent, {}, [](const Usage&) {}).id;
  }

  void judge(SubmissionId id, Verdict verdict, const SubtaskScores& subtasks = {}) {
    Judgement judgement = Judgement::of_error("the validator crashed");
    if (verdict != Verdict::JE) {
      judgement = {.result = SubmissionResult{.verdict = verdict}, .subtasks = subtasks};
      for (const auto& [name, score] : subtasks)
        judgement.result->score = judgement.result->score.value_or(0) + score;
    }
    contest_->record(id, judgement, {}, contest_->view_for({}).horizon());
  }

  ContestSetup setup;
  Account jury{.login = "jury", .role = Role::teacher};
  std::vector<Account> teams;

 private:
  test::Folder folder_;
  Database database_{folder_ / "judge.sqlite"};
  Changes changes_;
  std::optional<LiveContest> contest_;
  int forms_ = 0;
};

/// The reason for which `action` is refused, or nothing.
std::string refusal_of(const auto& action) {
  try {
    action();
  } catch (const http::Refusal& refusal) {
    return refusal.what();
  }
  return "";
}

}  // namespace judge::server
