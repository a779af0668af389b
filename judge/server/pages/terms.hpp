// The terms on which a student hands in: the deadline and the attempts.
#pragma once

#include <span>

#include "render/json.hpp"
#include "server/web/site.hpp"

namespace judge::server {

/// `own` are the visitor's submissions to the problem. For anyone but a student, it has the
/// problem's own terms.
Json terms_view(const Visit& visit, const std::string& problem, std::span<const Submission> own);

/// Of those by one account, the ones to that problem.
std::vector<Submission> only_to(std::string_view problem, std::span<const Submission> submissions);

}  // namespace judge::server
