// Where an assignment takes files that it does not name, a student's unfinished scratch file comes
// along. Whether anything needs it shows only by building without it.
#pragma once

#include "toolchain/unit.hpp"

namespace judge {

/// Empties the student's files at which the compiler's messages point. Returns false, with the
/// unit unchanged, if there are none or the rest could not be the work.
bool drop_broken_sources(Unit& unit, const BuildRequest& request, std::string_view diagnostics);

}  // namespace judge
