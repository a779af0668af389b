#pragma once

#include "judging/engine.hpp"
#include "problem/load.hpp"

namespace judge {

/// The problem with its samples up to date, and the settings' limits. Secret data is generated only
/// if the statement is to list subtasks, and a time limit is only recalled, never inferred.
Problem open_for_statement(Engine& engine, const ProblemFolder& folder,
                           const std::function<bool(const Problem&)>& needs_subtasks);

}  // namespace judge
