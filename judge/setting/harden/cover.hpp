#pragma once

#include <cstddef>
#include <vector>

namespace judge {

/// `choices[i]` lists, best first, the inputs that would each close hole i; none is empty. Returns
/// the fewest inputs that close all, or the fewest found in a bounded search if there are many.
std::vector<std::size_t> fewest_closing(const std::vector<std::vector<std::size_t>>& choices);

}  // namespace judge
