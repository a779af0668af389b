// What `judge verify` found, for a person, a script and a CI server.
#pragma once

#include <span>

#include "render/json.hpp"
#include "render/terminal.hpp"
#include "setting/verify/verification.hpp"

namespace judge {

std::string verify_text(std::span<const Verification> problems, const Terminal& terminal);
std::string verify_json(std::span<const Verification> problems);
/// A suite for each problem, with a test for each check and each submission.
std::string verify_junit(std::span<const Verification> problems);
/// One offline page: the checks, the grid of verdicts and the times against the limit.
std::string verify_html(std::span<const Verification> problems);

}  // namespace judge
