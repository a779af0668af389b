// A contest's state in the database.
#pragma once

#include "server/contest/contest_state.hpp"

namespace judge::server {

/// Whether a contest has been served from it.
bool holds_contest(Database& database);
/// Without its setup.
ContestState load_contest(Database& database);

void store(Connection& connection, const ContestControl& control);
void store(Connection& connection, const ContestSubmission& submission);
void store(Connection& connection, const Clarification& clarification);

/// `judgement` counts in ContestSubmission::judgements. A rejudge's comes next after those.
void store_runs(Connection& connection, SubmissionId submission, std::size_t judgement,
                const std::vector<ContestRun>& runs);
std::vector<ContestRun> runs_of(Database& database, SubmissionId submission, std::size_t judgement);

/// All that a rejudge has found, while that waits to be applied.
void store_rejudged(Connection& connection, SubmissionId submission, const Judgement& judgement);
std::optional<Judgement> rejudged_of(Database& database, SubmissionId submission);
void drop_rejudged(Connection& connection, SubmissionId submission);

}  // namespace judge::server
