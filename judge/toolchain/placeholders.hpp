// The {names} in the language table's commands.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "toolchain/language.hpp"

namespace judge {

using Placeholders = std::map<std::string, Words, std::less<>>;

/// A word that is one placeholder becomes all of its values; within a longer word the first value
/// is used. Unknown names stay as they are, and values are never scanned for placeholders.
/// "{scratch}" and "{memory}" are known only at each run. A NUL put before them tells them from
/// the same text in a value.
Words expand(const Words& words, const Placeholders& values);

/// Fills in the "{memory}" that expand() left, the limit in MiB. Steps may follow the name,
/// applied left to right: -N, *N, /N, <N (at most) and >N (at least), as in "{memory/16<64}".
std::string expand_memory(std::string_view word, Bytes limit);

}  // namespace judge
