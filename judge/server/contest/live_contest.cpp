// How changes are made and seen, and what teams do.
#include "server/contest/live_contest.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "server/contest/change.hpp"
#include "server/contest/contest_store.hpp"
#include "server/http/refusal.hpp"

namespace judge::server {
namespace {

using http::Refusal;

Instant latest_change_in(const ContestState& state) {
  const ContestControl& control = state.control;
  Instant latest = std::max(
      {control.times_changed, control.state_changed, control.facts_changed, control.setup_changed});
  for (const auto& [team, one] : control.disqualifications) latest = std::max(latest, one.changed);
  for (const auto& one : state.clarifications) latest = std::max(latest, one->changed);
  for (const auto& one : state.submissions) {
    latest = std::max(latest, one->changed);
    if (!one->judgements.empty()) latest = std::max(latest, one->judgements.back().changed);
    if (one->rejudging) latest = std::max(latest, one->rejudging->asked);
  }
  return latest;
}

void check_question(const ContestState& state, const Clarification& question, Instant now) {
  // Before the start, the answer must not tell which problems there are.
  if (!question.problem.empty() && !state.control.schedule.has_started(now))
    throw Refusal(400, "There is no such problem.");
  const auto asked = std::ranges::count(state.clarifications, question.from, &Clarification::from);
  if (std::cmp_greater_equal(asked, most_questions))
    throw Refusal(429, fmt::format("A team may ask {} questions at most.", most_questions));
}

const Clarification* same_since(const ContestState& state, const Clarification& sent,
                                Instant seen) {
  const auto content = [](const Clarification& one) {
    return std::tie(one.from, one.to, one.reply_to, one.problem, one.text);
  };
  const auto found = std::ranges::find_if(state.clarifications, [&](const auto& one) {
    return one->changed > seen && content(*one) == content(sent);
  });
  return found == state.clarifications.end() ? nullptr : found->get();
}

}  // namespace

LiveContest::LiveContest(Database& database, Changes& changes, ContestSetup setup)
    : database_(database), changes_(changes) {
  std::ranges::sort(setup.participants.teams, {}, &Team::id);
  auto loaded = std::make_shared<ContestState>(load_contest(database));
  loaded->setup = std::make_shared<ContestSetup>(std::move(setup));
  horizon_ = latest_change_in(*loaded);
  state_ = std::move(loaded);
  adopt_files();
  timer_ = std::jthread([this](const std::stop_token& stop) { announce_phases(stop); });
}

std::shared_ptr<const ContestState> LiveContest::state() {
  const std::lock_guard lock(mutex_);
  return state_;
}

std::string LiveContest::label_of(const std::string& problem) {
  const auto stored = state();
  const ContestProblem* found = stored->problem(problem);
  return found == nullptr ? "" : found->label;
}

ContestView LiveContest::view_for(const Account& viewer) {
  const std::lock_guard lock(mutex_);
  const Instant clock = std::chrono::system_clock::now();
  if (!is_changing_) horizon_ = std::max(horizon_, clock);
  return {state_, viewer, std::min(clock, horizon_), horizon_};
}

void LiveContest::change(const std::function<void(Change&)>& edit) {
  const std::lock_guard change_lock(change_mutex_);
  std::unique_lock lock(mutex_);
  const Instant now = std::chrono::system_clock::now();
  horizon_ = std::max(horizon_, now);
  const Instant instant = horizon_ + Instant::duration(1);
  is_changing_ = true;
  lock.unlock();
  std::optional<Change> made;
  std::shared_ptr<ContestState> next;
  try {
    next = std::make_shared<ContestState>(*state_);
    database_.write([&](Connection& connection) {
      edit(made.emplace(*next, connection, now, instant));
      if (made->has_edited_control) store(connection, next->control);
    });
  } catch (...) {
    lock.lock();
    is_changing_ = false;
    throw;
  }
  lock.lock();
  state_ = next;
  horizon_ = instant;
  is_changing_ = false;
  lock.unlock();

  if (made->tells_everybody) {
    changes_.announce_all();
    return;
  }
  changes_.announce(class_topic);
  if (made->tells_public) changes_.announce(public_topic);
  for (const auto& [account, team] : next->setup->team_of_account) {
    if (made->told_teams.contains(team)) changes_.announce(account_topic(account));
  }
}

void LiveContest::announce_phases(const std::stop_token& stop) {
  const auto phase = [this] {
    const ContestView view = view_for({});
    const Schedule& schedule = view.schedule();
    return std::array{schedule.has_started(view.now()), schedule.has_frozen(view.now()),
                      schedule.has_ended(view.now())};
  };
  for (auto announced = phase(); !stop.stop_requested();) {
    {
      std::unique_lock lock(mutex_);
      never_.wait_for(lock, stop, std::chrono::milliseconds(50), [] { return false; });
    }
    if (const auto present = phase(); std::exchange(announced, present) != present)
      changes_.announce_all();
  }
}

Receipt LiveContest::submit(const NewSubmission& submission, const ContestSubmission& described,
                            const std::function<void(const Usage&)>& allow) {
  Receipt receipt;
  change([&](Change& change) {
    const auto& teams = change.state.setup->team_of_account;
    ContestSubmission added = described;
    if (const auto own = teams.find(submission.account); own != teams.end()) {
      added.team = own->second;
      if (change.state.is_disqualified(added.team))
        throw Refusal(403, "Your team has been disqualified, so nothing was submitted.");
      if (!change.state.control.schedule.has_started(submission.received))
        throw Refusal(403, "The contest has not started, so nothing was submitted.");
    }
    receipt = add_submission(change.connection, submission, allow);
    if (!receipt.is_new) return;
    added.id = receipt.id;
    added.problem = submission.problem;
    added.time = std::chrono::floor<ContestTime>(submission.received);
    added.changed = change.instant;
    // It may have arrived just before the end, and have waited for a thread since.
    if (change.state.counts(added)) change.require_unfinalized();
    change.tell_of(added, false);
    change.put(std::move(added));
  });
  return receipt;
}

std::int64_t LiveContest::clarify(Clarification clarification, Instant seen) {
  clarification.text = replace_all(trim(clarification.text), "\r\n", "\n");
  if (clarification.text.empty()) throw Refusal(400, "There is no text to send.");
  if (clarification.text.size() > longest_clarification.count)
    throw Refusal(413, "The text is longer than " + to_string(longest_clarification) + '.');
  change([&](Change& change) {
    ContestState& state = change.state;
    if (clarification.reply_to != 0) {
      const Clarification* question = state.clarification(clarification.reply_to);
      if (question == nullptr) throw Refusal(400, "There is no such question.");
      if (state.problem(question->problem) != nullptr) clarification.problem = question->problem;
    }
    if (const Clarification* same = same_since(state, clarification, seen)) {
      clarification.id = same->id;
      return;
    }
    if (!clarification.from.empty()) check_question(state, clarification, change.now);
    if (!clarification.problem.empty() && state.problem(clarification.problem) == nullptr)
      throw Refusal(400, "There is no such problem.");
    if (!clarification.to.empty() && state.team(clarification.to) == nullptr)
      throw Refusal(400, "There is no such team.");
    clarification.id = std::ssize(state.clarifications) + 1;
    clarification.changed = change.instant;
    store(change.connection, clarification);
    state.clarifications.push_back(std::make_shared<Clarification>(clarification));
    change.told_teams = {clarification.from, clarification.to};
    change.tells_everybody = clarification.from.empty() && clarification.to.empty();
  });
  return clarification.id;
}

}  // namespace judge::server
