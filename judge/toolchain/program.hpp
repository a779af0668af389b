// Describes what has been built as a Program.
#pragma once

#include "toolchain/build_plan.hpp"

namespace judge {

/// See Program::key.
std::string program_key(const BuildPlan& plan, Cache& cache);

/// `entry` holds the plan's unit, built. The result has no `outside_state` yet.
Program program_in(CacheEntry entry, std::string key, const BuildPlan& plan,
                   const BuildRequest& request);

std::function<std::string()> outside_state_of(std::string how_built, const Installation& tools,
                                              std::shared_ptr<FileStates> states);

}  // namespace judge
