// Beginners write #include "stack.cpp", and compiling that file again would define all of it twice.
#pragma once

#include "toolchain/unit.hpp"

namespace judge {

void drop_included_sources(Unit& unit);

/// The #include may be under an #ifdef that is false. So if `built` has failed for want of what
/// such sources define, this takes them back into the unit, and returns the build with them.
Build with_included_sources(Unit& unit, const BuildRequest& request, Build built,
                            const std::function<Build(const Unit&)>& build);

}  // namespace judge
