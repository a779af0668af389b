// A stored submission as a mark and as a line in a list, for students' and teachers' pages alike.
#pragma once

#include <span>

#include "render/json.hpp"
#include "server/web/site.hpp"

namespace judge::server {

/// Ready for Marker::mark. Its one Work has no folder, and its result is loaded from the database.
/// The tests' points are those that it earned when it was judged.
Student student_of(Database& database, const Problem& problem, const Account& account,
                   const Submission& submission, const Judgement& judgement,
                   const Adjustment& adjustment);

/// Absent if there is no limit.
std::optional<std::size_t> attempts_left(const Listing& listing, const Adjustment& adjustment,
                                         std::size_t used);
/// With the student's extension. Absent if there is no deadline.
std::optional<std::int64_t> deadline_of(const Listing& listing, const Adjustment& adjustment);

/// {{>attempts}} is a table of submissions, for site_partials().
std::pair<std::string_view, std::string_view> attempts_partial();
/// Newest first, and at most the latest 200; null if there are none. With a `site`, each names its
/// problem.
Json attempts_view(std::span<const Submission> submissions, Site* site = nullptr);
/// For {{>badge}}: the verdict, or why there is none.
Json outcome_view(const Submission& submission);
/// "8 / 10", or "".
std::string tests_figure(const Submission& submission);

}  // namespace judge::server
