// Random histories of a contest, against a model that keeps a plain list of its submissions.
#include <rapidcheck.h>

#include "bare_contest.hpp"
#include "server/contest/awards.hpp"
#include "support/literal_standings.hpp"

namespace judge::server {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t hidden_team = 3;
constexpr std::size_t no_team = 4;

std::size_t any_below(std::size_t end) {
  return *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, end));
}

ContestTime any_time() {
  return *rc::gen::element<ContestTime>(0ms, 1min - 1ms, 1min, 21min, 4h - 1ms, 4h, 4h + 1ms,
                                        5h - 1ms, 5h, 5h + 1ms);
}

struct Outcome {
  Verdict verdict = Verdict::JE;
  SubtaskScores subtasks;
};

Outcome any_outcome(bool ranks_by_score) {
  using enum Verdict;
  Outcome outcome{*rc::gen::element(AC, AC, AC, WA, WA, TLE, CE, JE)};
  if (ranks_by_score && (outcome.verdict == WA || outcome.verdict == TLE))
    outcome.subtasks = {{"a", *rc::gen::element(0, 30)}, {"b", *rc::gen::element(0, 20, 70)}};
  return outcome;
}

/// Each step is taken in the real contest, which has ended, and in the model.
class History {
 public:
  explicit History(bool ranks_by_score) : real_(6h, ranks_by_score), by_score_(ranks_by_score) {}

  void take_a_step() {
    const std::size_t choice = any_below(20);
    if (choice < 5 || entries_.empty()) return submit();
    Entry& entry = entries_[any_below(entries_.size())];
    if (choice < 12) return judge_one_that_waits();
    if (choice < 14) return ask_rejudge(entry);
    if (choice < 16) return end_rejudge(any_below(3) > 0);
    if (choice == 16) return overrule(entry);
    if (choice == 17) return real_.restart();
    if (choice == 18) {
      const std::size_t team = any_below(no_team);
      is_disqualified_[team] = !is_disqualified_[team];
      real_->set_disqualified(real_.teams[team].login, is_disqualified_[team]);
    } else if (!std::exchange(is_thawed_, true)) {
      real_->thaw();
    }
  }

  void check() {
    RC_ASSERT(real_->view_for({}).scoreboard().rows == expected(no_team, false, false));
    for (std::size_t team = 0; team < no_team; ++team) {
      const ContestView view = real_->view_for(real_.teams[team]);
      RC_ASSERT(view.scoreboard().rows == expected(team, false, false));
      RC_ASSERT(view.scoreboard_after_rejudge().rows == view.scoreboard().rows);
    }
    const ContestView jury = real_->view_for(real_.jury);
    RC_ASSERT(jury.scoreboard().rows == expected(no_team, true, false));
    RC_ASSERT(jury.scoreboard_after_rejudge().rows == expected(no_team, true, true));
  }

 private:
  struct Entry {
    SubmissionId id = 0;
    /// `no_team` for the jury's own.
    std::size_t team = 0;
    std::size_t problem = 0;
    ContestTime time{};
    Outcome outcome;
    bool is_queued = true;
    bool is_in_rejudge = false;
    Outcome rejudged;

    bool has_verdict() const { return outcome.verdict != Verdict::JE; }
  };

  void submit() {
    Entry entry{0, any_below(no_team + 1), any_below(2), any_time()};
    const Account& account = entry.team == no_team ? real_.jury : real_.teams[entry.team];
    const std::string refusal =
        refusal_of([&] { entry.id = real_.submit(account, entry.problem, entry.time); });
    RC_ASSERT(refusal.empty() != is_disqualified_[entry.team]);
    if (refusal.empty()) entries_.push_back(entry);
  }

  void judge_one_that_waits() {
    std::vector<Entry*> waiting;
    for (Entry& entry : entries_) {
      if (entry.is_queued) waiting.push_back(&entry);
    }
    if (waiting.empty()) return;
    Entry& entry = *waiting[any_below(waiting.size())];
    const Outcome outcome = any_outcome(by_score_);
    real_.judge(entry.id, outcome.verdict, outcome.subtasks);
    entry.is_queued = false;
    if (!entry.has_verdict()) {
      entry.outcome = outcome;
    } else if (entry.is_in_rejudge) {
      entry.rejudged = outcome;
    }
  }

  void ask_rejudge(Entry& entry) {
    real_->ask_rejudge({&entry.id, 1});
    entry.is_queued = true;
    entry.is_in_rejudge = entry.has_verdict();
    entry.rejudged = {};
  }

  void end_rejudge(bool applies) {
    const bool is_possible = std::ranges::any_of(entries_, &Entry::is_in_rejudge) &&
                             std::ranges::none_of(entries_, [&](const Entry& one) {
                               return applies && one.is_in_rejudge && one.is_queued;
                             });
    const std::string refusal =
        refusal_of([&] { applies ? real_->apply_rejudge() : real_->discard_rejudge(); });
    RC_ASSERT(refusal.empty() == is_possible);
    if (!is_possible) return;
    for (Entry& entry : entries_) {
      if (applies && entry.rejudged.verdict != Verdict::JE) entry.outcome = entry.rejudged;
      entry.is_in_rejudge = false;
      entry.rejudged = {};
    }
  }

  // It stays queued: a judgement that was under way must not undo the jury's word.
  void overrule(Entry& entry) {
    const Verdict verdict = *rc::gen::element(Verdict::CE, by_score_ ? Verdict::WA : Verdict::AC);
    real_->overrule(entry.id, verdict);
    entry.outcome = {verdict};
    entry.is_in_rejudge = false;
    entry.rejudged = {};
  }

  std::vector<TeamStanding> expected(std::size_t viewer, bool is_jury, bool after_rejudge) const {
    RankingRules rules{by_score_, 20min, 0, {100, 100}};
    std::vector<Attempt> attempts;
    for (std::size_t team = 0; team < hidden_team; ++team) {
      if (is_disqualified_[team]) continue;
      for (const Entry& entry : entries_) {
        if (entry.team != team || entry.time >= 5h) continue;
        Attempt& attempt =
            attempts.emplace_back(Attempt{rules.teams, entry.problem, entry.time, entry.id});
        if (entry.time >= 4h && !is_thawed_ && !is_jury && team != viewer) continue;
        const bool is_replaced = after_rejudge && entry.rejudged.verdict != Verdict::JE;
        const Outcome& outcome = is_replaced ? entry.rejudged : entry.outcome;
        attempt.verdict = outcome.verdict;
        attempt.score = outcome.verdict == Verdict::AC ? 100 : 0;
        attempt.subtasks = &outcome.subtasks;
      }
      ++rules.teams;
    }
    return test::literal_standings(rules, attempts);
  }

  BareContest real_;
  bool by_score_;
  std::vector<Entry> entries_;
  std::array<bool, no_team + 1> is_disqualified_{};
  bool is_thawed_ = false;
};

/// With a fifth of the usual number of cases, since each waits for the disk many times.
void check_property(void (*property)(bool ranks_by_score)) {
  rc::detail::TestParams parameters = rc::detail::configuration().testParams;
  parameters.maxSuccess /= 5;
  const auto result = rc::detail::checkTestable(property, rc::detail::TestMetadata(), parameters);
  std::ostringstream message;
  rc::detail::printResultMessage(result, message);
  EXPECT_TRUE(result.is<rc::detail::SuccessResult>()) << message.str();
}

void all_see_the_literal_standings(bool ranks_by_score) {
  History history(ranks_by_score);
  for (int left = *rc::gen::inRange(30, 80); left > 0; --left) {
    history.take_a_step();
    if (left % 4 == 1) history.check();
  }
}

TEST(History, EverybodySeesTheLiteralStandingsOfWhatTheyMayKnow) {
  check_property(all_see_the_literal_standings);
}

/// Everything in it that follows from submissions.
auto all_seen_in(const ContestView& view) {
  std::vector<std::string> lines;
  for (const ShownSubmission& one : view.submissions()) {
    lines.push_back(fmt::format("{} {} {} {} {} {} {} {} {}", one.id, one.team, one.problem,
                                one.counts, one.has_details, one.is_held, one.rejudging != nullptr,
                                one.shown_since.time_since_epoch().count(),
                                one.judged_shown_since.time_since_epoch().count()));
    for (const ContestJudgement& judgement : one.judgements)
      lines.emplace_back(to_string(judgement.verdict));
  }
  return std::tuple(lines, view.scoreboard().rows, view.scoreboard_after_rejudge().rows,
                    awards_of(view), view.state_changed(), view.times_changed());
}

void frozen_verdicts_do_not_show(bool ranks_by_score) {
  BareContest contest(*rc::gen::element(299min, 360min), ranks_by_score);
  const auto judge = [&](SubmissionId id) {
    const Outcome outcome = any_outcome(ranks_by_score);
    contest.judge(id, outcome.verdict, outcome.subtasks);
  };
  std::vector<SubmissionId> frozen;
  for (int left = *rc::gen::inRange(3, 12); left > 0; --left) {
    const std::size_t team = any_below(no_team);
    const ContestTime time = any_time();
    const SubmissionId id = contest.submit(contest.teams[team], any_below(2), time);
    team != 0 && time >= 4h ? frozen.push_back(id) : judge(id);
  }
  RC_PRE(!frozen.empty());
  const auto seen = [&] {
    return std::pair(all_seen_in(contest->view_for({})),
                     all_seen_in(contest->view_for(contest.teams[0])));
  };
  const auto before = seen();
  for (const SubmissionId id : frozen) judge(id);
  RC_ASSERT(seen() == before);
  contest->overrule(frozen[0], Verdict::WA);
  contest->ask_rejudge(frozen);
  for (const SubmissionId id : frozen) judge(id);
  RC_ASSERT(seen() == before);
  contest->apply_rejudge();
  contest.restart();
  RC_ASSERT(seen() == before);
}

TEST(History, NoFrozenVerdictChangesWhatAVisitorOrARivalSees) {
  check_property(frozen_verdicts_do_not_show);
}

}  // namespace
}  // namespace judge::server
