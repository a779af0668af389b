// Choosing submissions by a form's fields, and listing them.
#pragma once

#include "server/jury/jury_pages.hpp"

namespace judge::server::jury {

/// It has no verdict, and is not held.
bool is_waiting(const ShownSubmission& submission);
/// Judging gave it on tests that have been changed since.
bool is_outdated(const ContestView& contest, std::string_view problem,
                 const ContestJudgement& judgement);
bool is_outdated(const ContestView& contest, const ShownSubmission& submission);
/// The rejudge has found another verdict or score.
bool would_change(const ShownSubmission& submission);
/// The rejudge has ended in a JE.
bool has_failed_rejudge(const ShownSubmission& submission);

/// Those that fit all of the request's fields, oldest first. Throws Refusal for a choice that there
/// is not, since leaving it out would choose more.
std::vector<ShownSubmission> chosen_submissions(const Visit& visit);
/// The same choice as a query that ends in "?" or "&".
std::string choice_query(const Visit& visit);

/// contest_partials(), with {{>choices}} for within a form, and {{>submissions}}.
Partials list_partials();
Json choices_view(const Visit& visit);
Json submission_view(const ContestView& contest, const ShownSubmission& submission);
/// The newest `most` of them, newest first. Null if there are none.
Json submissions_view(const ContestView& contest, std::span<const ShownSubmission> submissions,
                      std::size_t most);

}  // namespace judge::server::jury
