// Which of many programs are alike, in time and memory proportional to their total size.
//
// A fingerprint weighs less the more programs have it, and nothing if most do. A pair's score is
// the weight that they share, as a part of the lighter one's, so adding to a copy does not lower
// it.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "classroom/similarity/fingerprints.hpp"

namespace judge {

struct ComparedProgram {
  /// Without those of the starter code.
  FingerprintSet fingerprints;
  /// Of its files' contents, whatever their names.
  std::string digest;
  /// Of the fingerprints.
  std::string code_digest;
};

ComparedProgram compared_program(std::span<const CodeFile> files, const FingerprintSet& starter);

struct AlikePair {
  /// Places among the programs, the lower first.
  std::size_t a = 0;
  std::size_t b = 0;
  /// In hundredths. It is 1 only if the files are the same byte for byte.
  double score = 0;
};

/// The pairs worth a look, most alike first. Each program brings only its few nearest.
std::vector<AlikePair> alike_pairs(std::span<const ComparedProgram> programs);

}  // namespace judge
