// Ctrl-C and its like end the judge at once, and leave no temporary folder behind.
#pragma once

#include <span>

namespace judge {

/// Call it first in main(). It does not return in a judge that has been interrupted.
void handle_interruptions(std::span<char*> arguments);

}  // namespace judge
