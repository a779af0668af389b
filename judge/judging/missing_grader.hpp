// A submission that is written for a grader, in a language for which the problem has none.
#pragma once

#include <optional>
#include <string>

#include "toolchain/toolchain.hpp"

namespace judge {

/// Why its failure is the problem's fault: other languages have a grader, and nothing that it is
/// built with reads the input. Nothing for a whole program, and for one of the jury's.
std::optional<std::string> describe_missing_grader(const BuildRequest& submission,
                                                   const LanguageTable& languages);

}  // namespace judge
