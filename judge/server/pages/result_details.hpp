// All that judging found, hidden cases included: for a teacher, or somebody who practises alone.
#pragma once

#include "render/json.hpp"
#include "server/web/site.hpp"

namespace judge::server {

/// For {{>cells}}: a square for each case, in its verdict's colour once it has one.
Json cells_view(const Problem& problem, const LiveProgress& progress);

/// For the section `details` of submission.html. `problem` is null if it cannot be opened.
Json details_view(const Problem* problem, const Submission& submission, const Judgement& judgement);

}  // namespace judge::server
