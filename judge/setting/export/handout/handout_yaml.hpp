#pragma once

#include "problem/problem.hpp"

namespace judge {

/// The assignment's file with only its visible tests, each under the name that it has in the whole
/// assignment, and with no comments.
std::string handout_yaml(const Problem& problem);

}  // namespace judge
