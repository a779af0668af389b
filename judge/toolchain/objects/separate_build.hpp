// Builds a C or C++ submission with a driver one source at a time, each through the cache.
//
// So a teacher's suite is compiled once for all the students who have left its headers alone, and
// a student's source once for all the suites. The program is that which one run of the compiler
// would make, and so are the messages of a build that fails. Those of one that succeeds, which
// nobody is shown, may differ.
#pragma once

#include "toolchain/objects/precompiled_openings.hpp"

namespace judge {

/// Whether it has a driver, and only options that are known to mean the same in separate steps.
bool can_build_separately(const BuildPlan& plan, const InputListing& listing);

/// What compile() does, or nothing if that must decide.
std::optional<Compiled> build_separately(const StepRunner& runner, PrecompiledOpenings& openings,
                                         const fs::path& folder);

}  // namespace judge
