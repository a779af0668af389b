// A contest's times and state: what its files say, and what the jury decides.
#include <algorithm>

#include "base/encoding.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "server/contest/change.hpp"
#include "server/http/refusal.hpp"
#include "server/queue/engines.hpp"
#include "server/state/clock.hpp"

namespace judge::server {
namespace {

std::size_t count_counting(const ContestState& state,
                           const std::function<bool(const ContestSubmission&)>& is_picked) {
  return std::ranges::count_if(
      state.submissions, [&](const auto& one) { return state.counts(*one) && is_picked(*one); });
}

bool has_counting_submissions(const ContestState& state) {
  return count_counting(state, [](const ContestSubmission&) { return true; }) > 0;
}

std::string digest_of(const ContestSetup& setup) {
  Key key("contest setup 1");
  key.add("contest", encode(std::vector{setup.rules.id, setup.title}))
      .add("ranking", fmt::format("{} {}", setup.ranks_by_score, setup.rules.penalty.count()))
      .add("problems", encode(setup.problems))
      .add("participants", encode(setup.participants));
  for (const Language& language : setup.languages) key.add(language.code, language.digest);
  return key.digest();
}

void require_end(const Schedule& schedule, Instant now) {
  if (!schedule.has_ended(now)) throw http::Refusal(409, "The contest has not ended yet.");
}

}  // namespace

// A restart that changes nothing must work on a full disk too.
void LiveContest::adopt_files() {
  const std::shared_ptr<const ContestState> stored = state();
  const ContestTimes& stated = stored->setup->rules.times;
  const ContestControl& control = stored->control;
  const bool is_new = control.setup_digest.empty();
  const bool has_new_times = is_new || stated != control.stated_times;
  if (has_new_times && !has_counting_submissions(*stored)) {
    change([&](Change& change) {
      ContestTimes times = stated;
      // The jury's start stays, unless the file has a new one or it was a trial's that is over.
      if (!is_new && stated.start == control.stated_times.start &&
          !control.schedule.has_ended(change.now))
        times.start = control.schedule.times.start;
      change.control().schedule = {};
      change.control().stated_times = stated;
      change.set_times(times);
    });
  } else if (has_new_times && stated != control.schedule.times) {
    const Instant start = control.schedule.times.start.value();
    if (stated.start != control.stated_times.start && stated.start != start) {
      throw Error(
          "contest.yaml: start_time has changed, but teams have submitted to the contest that "
          "started on {}; put it back, or hold the contest anew with another folder as --data",
          instant_text(start));
    }
    log_line(
        "contest.yaml: teams have submitted, so its new duration and freeze are not used; move "
        "the end on the jury's page");
  }
  if (const std::string digest = digest_of(*stored->setup); digest != control.setup_digest) {
    change([&](Change& change) {
      change.control().setup_digest = digest;
      change.control().setup_changed = change.instant;
    });
  }
}

void LiveContest::note_facts(const std::string& problem, const ProblemFacts& facts) {
  const auto stored = state();
  const auto known = stored->control.facts.find(problem);
  if (known != stored->control.facts.end() && known->second == facts) return;
  change([&](Change& change) {
    change.control().facts[problem] = facts;
    change.control().facts_changed = change.instant;
  });
}

std::optional<Seconds> LiveContest::kept_time_limit(const std::string& problem) {
  const auto stored = state();
  const auto known = stored->control.facts.find(problem);
  if (known == stored->control.facts.end() ||
      !stored->control.schedule.has_started(std::chrono::system_clock::now())) {
    return std::nullopt;
  }
  return known->second.time_limit;
}

void LiveContest::set_start(std::optional<Instant> start) {
  change([&](Change& change) {
    if (has_counting_submissions(change.state))
      throw http::Refusal(409, "Teams have submitted, so the start cannot be moved.");
    // A trial that was ended early leaves its length behind.
    const ContestControl& control = change.state.control;
    ContestTimes times =
        control.schedule.has_ended(change.now) ? control.stated_times : control.schedule.times;
    if (start) start = std::chrono::floor<ContestTime>(std::max(*start, change.now));
    times.start = start;
    change.control().schedule = {};
    change.set_times(times);
  });
}

void LiveContest::start_replay() {
  change([&](Change& change) {
    ContestTimes times = change.state.setup->rules.times;
    times.start = std::chrono::floor<ContestTime>(change.now);
    change.control().schedule = {};
    change.set_times(times);
  });
}

void LiveContest::move_end(Instant end) {
  change([&](Change& change) {
    change.require_unfinalized();
    const Schedule& schedule = change.state.control.schedule;
    ContestTimes times = schedule.times;
    if (!times.start) throw http::Refusal(409, "Set the start first.");
    if (schedule.thawed)
      throw http::Refusal(409, "The scoreboard has been thawed, so the end cannot be moved.");
    // What has been submitted, and what has been shown, must stay on its side of each edge.
    const Instant soonest = std::chrono::ceil<ContestTime>(change.now);
    end = std::max<Instant>(std::chrono::floor<ContestTime>(end), soonest);
    if (end <= *times.start) throw http::Refusal(400, "The end must come after the start.");
    if (end - *times.start > longest_contest)
      throw http::Refusal(400, "A contest can last a year at most.");
    if (schedule.has_ended(change.now) && end == soonest)
      throw http::Refusal(409, "The contest has ended. To go on with it, give a later end.");
    // An earlier move may have cut the freeze short, so its length is the stated one.
    const Instant freeze_start =
        schedule.has_frozen(change.now)
            ? *schedule.freeze_start()
            : std::max({end - change.state.control.stated_times.freeze, soonest, *times.start});
    times.duration = std::chrono::floor<ContestTime>(end - *times.start);
    times.freeze = std::chrono::floor<ContestTime>(end - freeze_start);
    change.set_times(times);
  });
}

void LiveContest::thaw() {
  change([&](Change& change) {
    require_end(change.state.control.schedule, change.now);
    if (!change.state.control.schedule.is_frozen(change.now))
      throw http::Refusal(409, "The scoreboard is not frozen.");
    change.control().schedule.thawed = change.control().state_changed = change.instant;
  });
}

void LiveContest::finalize() {
  change([&](Change& change) {
    change.require_unfinalized();
    require_end(change.state.control.schedule, change.now);
    const std::size_t pending =
        count_counting(change.state, [](const auto& one) { return one.judgements.empty(); });
    if (pending > 0) {
      throw http::Refusal(
          409, fmt::format("There is no verdict yet for {}.", count_of(pending, "submission")));
    }
    if (count_counting(change.state, [](const auto& one) { return one.rejudging.has_value(); }) > 0)
      throw http::Refusal(409, "Apply or discard the rejudge first.");
    change.control().schedule.finalized = change.control().state_changed = change.instant;
  });
}

void LiveContest::reopen() {
  change([&](Change& change) {
    if (!change.state.control.schedule.finalized)
      throw http::Refusal(409, "The results are not final.");
    change.control().schedule.finalized.reset();
    change.control().state_changed = change.instant;
  });
}

void LiveContest::set_disqualified(const std::string& team, bool is_disqualified) {
  change([&](Change& change) {
    change.require_unfinalized();
    if (change.state.team(team) == nullptr) throw http::Refusal(404, "There is no such team.");
    change.control().disqualifications[team] = {is_disqualified, change.instant};
  });
}

}  // namespace judge::server
