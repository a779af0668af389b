// All that judging found, hidden cases included: for a teacher, or somebody who practises alone.
#pragma once

#include "render/html/template.hpp"
#include "server/web/site.hpp"

namespace judge::server {

/// {{>cells}} and {{>details}} beside a page's `own`, for site_partials().
Partials details_partials(Partials own);

/// For {{>cells}}: a square for each case, in its verdict's colour once it has one.
Json cells_view(const Problem& problem, const LiveProgress& progress);

/// For {{>details}}, which also needs `heading` and `looks_for_cause`. `problem` is null if it
/// cannot be opened.
Json details_view(const Problem* problem, const Submission& submission, const Judgement& judgement);

}  // namespace judge::server
