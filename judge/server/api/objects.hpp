// The Contest API's objects, version 2023-06. For one viewer, all objects of a type have the same
// keys, so any one of them tells `access` what to list.
#pragma once

#include "server/api/formats.hpp"
#include "server/contest/awards.hpp"

namespace judge::server::api {

Json contest_object(const ContestView& contest);
/// As it was at that instant, going by the present schedule. `end_of_updates` is null.
Json state_object_at(const ContestView& contest, Instant instant);
Json state_object(const ContestView& contest);
/// Present once the results are final and nothing is frozen.
std::optional<Instant> end_of_updates(const ContestView& contest);

Json judgement_type_object(const ContestView& contest, Verdict verdict);
Json language_object(const Language& language);
Json problem_object(const ContestView& contest, const ContestProblem& problem, std::size_t ordinal);
Json group_object(const TeamGroup& group);
Json organization_object(const Organization& organization);
Json team_object(const ContestView& contest, const Team& team);
Json account_object(const ContestView& contest, const Account& account);

/// A submission's first judgement has its id, such as "17", and the next ones are "17-2" and so on.
/// A run is "17-2.5". So an id tells nothing of any other submission.
std::string judgement_id(SubmissionId submission, std::size_t judgement);
/// The submission that such an id belongs to, or 0.
SubmissionId submission_in(std::string_view id);

Json submission_object(const ContestView& contest, const ShownSubmission& submission);
/// `judgement` counts in the submission's judgements.
Json judgement_object(const ContestView& contest, const ShownSubmission& submission,
                      std::size_t judgement);
Json run_object(const ContestView& contest, const ShownSubmission& submission,
                std::size_t judgement, const ContestRun& run);
Json clarification_object(const ContestView& contest, const Clarification& clarification);
Json award_object(const Award& award);

}  // namespace judge::server::api
