// The library headers with which a C++ program begins.
//
// Precompiling exactly those, in their order, cannot change what the program means: it would have
// read the same text first anyway. So the list ends at the first thing that is not such an include.
#pragma once

#include "toolchain/unit.hpp"

namespace judge {

constexpr const char* whole_standard_library = "bits/stdc++.h";

/// Macros defined above the first include are passed over, since GCC itself declines a precompiled
/// header that one of them could affect. A pragma above it leaves the list empty.
Words leading_headers(std::string_view text);

/// The list that is right for all of the unit's sources.
Words leading_headers(const Unit& unit);

bool is_library_header_name(std::string_view name);

}  // namespace judge
