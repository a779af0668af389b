// Which of a unit's files the compiler is shown when it compiles one source alone.
//
// It cannot read what it is not shown, so its result is the same for any unit that shows it the
// same bytes, and holds nothing of the other files. What remains is to make sure that it did not
// look for one of those.
#pragma once

#include "toolchain/unit.hpp"

namespace judge {

/// `text` under `name`, and every file that it may include by any route and any search path.
SourceFiles files_seen_by(const Unit& unit, const std::string& name, std::string text);

/// Whether more than their bytes can shape what they compile to: the clock, which files exist, or
/// how the compiler came to them.
bool look_beyond_themselves(const SourceFiles& seen);

/// Whether the compiler could have found a file of the unit that is not `seen`. `sought` is from
/// BuildInputs::names_sought; if that is empty, any header could have been.
bool hides_a_sought_file(const Unit& unit, const SourceFiles& seen, std::string_view sought);

}  // namespace judge
