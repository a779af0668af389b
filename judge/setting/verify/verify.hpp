// Checks packages, and that each jury submission gets what its package claims.
#pragma once

#include "setting/verify/verification.hpp"

namespace judge {

struct VerifyOptions {
  /// Judges every submission on every case, not only as far as its expectations need.
  bool all_cases = false;
  /// Runs again what is remembered.
  bool is_fresh = false;
  bool is_strict = false;
  /// For the programs whose extension it shares with other languages.
  std::optional<std::string> language;
  /// Keeps each failure's input and outputs, and draws its picture.
  bool with_evidence = false;
};

/// Each location is a problem or a contest, as a folder or an archive. A problem that is broken
/// comes back with its `failure`, and does not stop the others. A contest's problems come in its
/// order, after the verification of its own files.
std::vector<Verification> verify(Engine& engine, std::span<const fs::path> locations,
                                 const VerifyOptions& options);

}  // namespace judge
