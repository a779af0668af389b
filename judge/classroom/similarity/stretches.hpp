// Where two programs agree, for showing them side by side.
#pragma once

#include <span>
#include <vector>

#include "classroom/similarity/fingerprints.hpp"

namespace judge {

/// For each of a program's files, and each line from 1, the number of the shared stretch that it
/// is in, or 0. The lines after a file's last stretch are left out.
using LineStretches = std::vector<std::vector<std::size_t>>;

struct SharedStretches {
  LineStretches a;
  LineStretches b;
};

/// The stretches are numbered from 1 in the order of `a`. Starter code is in none.
SharedStretches shared_stretches(std::span<const CodeFile> a, std::span<const CodeFile> b,
                                 const FingerprintSet& starter);

}  // namespace judge
