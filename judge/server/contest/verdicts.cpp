// How a submission gets its verdict: from the queue, by a rejudge, or by hand.
#include <algorithm>

#include "base/text.hpp"
#include "server/contest/change.hpp"
#include "server/contest/contest_store.hpp"
#include "server/http/refusal.hpp"

namespace judge::server {
namespace {

// Nothing for a JE.
std::optional<ContestJudgement> verdict_in(const Judgement& judgement, bool ranks_by_score,
                                           Instant started, Instant ended) {
  if (judgement.status == Status::judge_error) return std::nullopt;
  const SubmissionResult& result = judgement.result.value();
  ContestJudgement given{.verdict = result.verdict,
                         .started = std::min(started, ended),
                         .ended = ended,
                         .problem_digest = judgement.problem_digest};
  if (!result.cases.empty())
    given.max_run_time = std::ranges::max(result.cases, {}, &CaseResult::cpu).cpu;
  const bool is_accepted = result.verdict == Verdict::AC;
  if (ranks_by_score) {
    given.score = result.score.value_or(is_accepted ? pass_fail_score : 0);
    given.subtasks = judgement.subtasks;
  } else if (is_accepted && lacks_points(result.score, result.max_score)) {
    given.verdict = Verdict::WA;
  }
  return given;
}

std::vector<ContestSubmission> in_rejudge(const ContestState& state, Instant seen) {
  std::vector<ContestSubmission> found;
  for (const auto& one : state.submissions) {
    if (one->rejudging && one->rejudging->asked <= seen && !one->judgements.empty())
      found.push_back(*one);
  }
  if (found.empty()) throw http::Refusal(409, "That rejudge is no longer under way.");
  return found;
}

}  // namespace

ContestSubmission LiveContest::submission(SubmissionId id) { return *state()->submission(id); }

std::vector<SubmissionId> LiveContest::awaiting_rejudge() {
  std::vector<SubmissionId> waiting;
  for (const auto stored = state(); const auto& one : stored->submissions) {
    if (one->awaits_rejudge()) waiting.push_back(one->id);
  }
  return waiting;
}

void LiveContest::record(SubmissionId id, const Judgement& judgement,
                         const std::vector<ContestRun>& runs, Instant started) {
  change([&](Change& change) {
    ContestSubmission submission = change.submission(id);
    const auto given =
        verdict_in(judgement, change.state.setup->ranks_by_score, started, change.now);
    // One that began earlier may have had the tests as they were before the jury mended them.
    const bool is_rejudge = submission.awaits_rejudge() && started >= submission.rejudging->asked;
    const bool is_first = submission.judgements.empty();
    take_off_queue(change.connection, id);
    if (!is_first && !is_rejudge) return;
    store_runs(change.connection, id, submission.judgements.size(), runs);
    if (is_first) {
      store_judgement(change.connection, id, judgement);
      if (is_rejudge) submission.rejudging.reset();
      submission.is_held = !given;
      if (given) change.give_verdict(submission, *given);
    } else {
      store_rejudged(change.connection, id, judgement);
      submission.rejudging = {submission.rejudging->asked, true, given};
    }
    change.put(std::move(submission));
  });
}

void LiveContest::overrule(SubmissionId id, Verdict verdict) {
  change([&](Change& change) {
    ContestSubmission submission = change.submission(id);
    if (change.state.counts(submission)) change.require_unfinalized();
    const bool ranks_by_score = change.state.setup->ranks_by_score;
    if (verdict == Verdict::JE || (ranks_by_score && verdict == Verdict::AC))
      throw http::Refusal(400, "That verdict cannot be given by hand.");
    store_runs(change.connection, id, submission.judgements.size(), {});
    drop_rejudged(change.connection, id);
    submission.rejudging.reset();
    change.give_verdict(submission, {.verdict = verdict,
                                     .score = ranks_by_score ? std::optional(0.0) : std::nullopt,
                                     .started = change.now,
                                     .ended = change.now,
                                     .is_overruling = true});
    change.put(std::move(submission));
  });
}

void LiveContest::ask_rejudge(std::span<const SubmissionId> submissions) {
  if (submissions.empty()) throw http::Refusal(400, "No submission fits, so none is rejudged.");
  change([&](Change& change) {
    for (const SubmissionId id : submissions) {
      ContestSubmission submission = change.submission(id);
      if (change.state.counts(submission)) change.require_unfinalized();
      submission.rejudging = {.asked = change.instant};
      drop_rejudged(change.connection, id);
      change.put(std::move(submission));
    }
  });
}

void LiveContest::apply_rejudge(Instant seen) {
  change([&](Change& change) {
    std::vector<ContestSubmission> all = in_rejudge(change.state, seen);
    if (const auto left = std::ranges::count_if(all, &ContestSubmission::awaits_rejudge);
        left > 0) {
      throw http::Refusal(
          409, fmt::format("The rejudge still waits for {}.", count_of(left, "submission")));
    }
    for (ContestSubmission& submission : all) {
      if (const auto given = std::exchange(submission.rejudging, std::nullopt)->judgement) {
        store_judgement(change.connection, submission.id,
                        rejudged_of(database_, submission.id).value());
        change.give_verdict(submission, *given);
      }
      drop_rejudged(change.connection, submission.id);
      change.put(std::move(submission));
    }
  });
}

void LiveContest::discard_rejudge(Instant seen) {
  change([&](Change& change) {
    std::vector<ContestSubmission> all = in_rejudge(change.state, seen);
    // These still get a first verdict, but are not judged once more after that.
    for (const auto& one : change.state.submissions) {
      if (one->rejudging && one->judgements.empty()) all.push_back(*one);
    }
    for (ContestSubmission& submission : all) {
      submission.rejudging.reset();
      drop_rejudged(change.connection, submission.id);
      change.put(std::move(submission));
    }
  });
}

}  // namespace judge::server
