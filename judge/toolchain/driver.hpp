// Builds a submission for something other than its own start: with a driver, or as a library.
#pragma once

#include "toolchain/unit.hpp"

namespace judge {

/// Lays the driver over a unit whose sources are listed, and makes that its start.
void add_driver(Unit& unit, const Driver& driver, const LanguageTable& table);

/// Gives a library of headers alone a source that includes them.
void include_headers(Unit& unit);

}  // namespace judge
