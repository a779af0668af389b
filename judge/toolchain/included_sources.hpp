// Beginners write #include "stack.cpp", and compiling that file again would define all of it twice.
#pragma once

#include "toolchain/unit.hpp"

namespace judge {

void drop_included_sources(Unit& unit);

/// The #include may be under an #ifdef that is false. This takes back the sources that define what
/// the linker's messages miss, and returns whether there were any.
bool restore_included_sources(Unit& unit, std::string_view diagnostics);

}  // namespace judge
