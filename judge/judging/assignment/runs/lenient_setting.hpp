// Advice for the teacher: the looser way of comparing under which a wrong answer would pass.
#pragma once

#include <functional>

#include "judging/assignment/runs/text_rule.hpp"

namespace judge {

/// The first of `compare: numbers`, `ignore_case: true` and the `tolerances` that passes, as it is
/// written in assignment.yaml; empty if none does. `output` is null unless it may be at fault.
std::string lenient_setting(const CompareOptions& options, const TextRule* output,
                            const std::vector<std::string>& tolerances,
                            const std::function<bool(const CompareOptions&)>& passes);

}  // namespace judge
