// Whether calls that see only a source's headers mean what they would if they saw the source too.
//
// Most that headers lack makes the calls fail to build, which shows by itself. This looks for the
// rest: what would build either way, and behave differently.
#pragma once

#include <set>

#include "toolchain/project/source_text.hpp"

namespace judge::calls {

/// Some C or C++ files taken together.
struct CCode {
  /// From scan_source.
  std::string text;
  /// The types and variables at the top level.
  WordSet names;
  /// A name for each declaration of a function that is no member, such as "f" or "operator<".
  std::multiset<std::string> overloads;
  bool has_statics = false;
};

/// `source` includes `headers`, and the calls use `words`. Errs towards yes.
bool adds_to_meaning(const CCode& source, const CCode& headers, const WordSet& words);

}  // namespace judge::calls
