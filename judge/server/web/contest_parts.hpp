// Parts that a contest's pages have in common, for teams and for the jury.
#pragma once

#include "render/html/template.hpp"
#include "server/contest/contest_view.hpp"

namespace judge::server {

/// site_partials(), with {{>label}} and {{>clarification}}.
Partials contest_partials(Partials own = {});

/// "1:23:45", rounded down, and "-0:05:00" before the start.
std::string contest_time_text(ContestTime time);
/// Its contest time while the contest runs, and otherwise the date and the time of day.
std::string moment_text(const ContestView& contest, Instant instant);
/// Its name, or else the code.
std::string language_name(const ContestView& contest, std::string_view code);

/// For {{>badge}}: the verdict, or "Pending", or for the jury "Held".
Json verdict_view(const ShownSubmission& submission);
/// The same for a verdict that has been given. Ranking by score, one that has points says them.
Json verdict_view(const ContestJudgement& judgement);

/// For {{>label}}: the label beside a balloon of its colour. It also has `id`, `name` and `path`.
Json label_view(const ContestProblem& problem);

/// A list for {{>clarification}}: each question or announcement with its replies, the one with the
/// latest word first. Each also has `id`, `team_id`, `is_question` and `is_unanswered`.
Json clarifications_view(const ContestView& contest);

}  // namespace judge::server
