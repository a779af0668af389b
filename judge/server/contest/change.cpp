#include "server/contest/change.hpp"

#include <algorithm>

#include "server/contest/contest_store.hpp"
#include "server/http/refusal.hpp"

namespace judge::server {

ContestControl& LiveContest::Change::control() {
  has_edited_control = tells_everybody = true;
  return state.control;
}

void LiveContest::Change::put(ContestSubmission submission) {
  store(connection, submission);
  auto place =
      std::ranges::lower_bound(state.submissions, submission.id, {}, &ContestSubmission::id);
  if (place == state.submissions.end()) place = state.submissions.emplace(place);
  *place = std::make_shared<ContestSubmission>(std::move(submission));
}

// How long judging took says something of the verdict, so a frozen one wakes no other page.
void LiveContest::Change::tell_of(const ContestSubmission& submission, bool is_verdict) {
  told_teams.insert(submission.team);
  const bool is_frozen = is_verdict && state.control.schedule.is_frozen(submission.time);
  tells_public = tells_public || (state.counts(submission) && !is_frozen);
}

void LiveContest::Change::give_verdict(ContestSubmission& submission, ContestJudgement judgement) {
  judgement.changed = instant;
  submission.judgements.push_back(std::move(judgement));
  submission.is_held = false;
  tell_of(submission, true);
}

void LiveContest::Change::set_times(const ContestTimes& times) {
  const Schedule before = state.control.schedule;
  control().schedule.times = times;
  control().times_changed = instant;
  for (const auto& one : std::vector(state.submissions)) {
    if (before.is_running(one->time) || !state.counts(*one)) continue;
    ContestSubmission admitted = *one;
    admitted.changed = instant;
    put(std::move(admitted));
  }
}

const ContestSubmission& LiveContest::Change::submission(SubmissionId id) const {
  const ContestSubmission* found = state.submission(id);
  if (found == nullptr) throw http::Refusal(404, "There is no such submission.");
  return *found;
}

void LiveContest::Change::require_unfinalized() const {
  if (state.control.schedule.finalized)
    throw http::Refusal(409, "The results are final. Reopen the contest to change them.");
}

}  // namespace judge::server
