// Packs a problem for another judging system. docs/export.md says what each form can hold.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judging/engine.hpp"
#include "problem/load.hpp"
#include "setting/export/contents.hpp"
#include "setting/verify/verification.hpp"

namespace judge {

/// `bapctools` is `current` with its statements in TeX, and `domjudge` is the part of `legacy`
/// that DOMjudge's releases import. `handout` is what students are given of an assignment.
enum class PackageForm { current, legacy, bapctools, domjudge, handout };

/// "2025-09", "legacy", "domjudge" or "handout".
std::string_view to_string(PackageForm form);

struct ExportResult {
  std::string problem;
  PackageForm form = PackageForm::current;
  fs::path file;
  std::size_t cases = 0;
  std::size_t files = 0;
  Bytes size;
  /// What the form could not hold although no verdict depends on it, and what `verify` finds wrong.
  std::vector<std::string> warnings;
};

struct ExportOptions {
  /// With none, the package keeps its own.
  std::optional<PackageForm> form;
  /// Warns of a package that fails `verify`.
  bool verifies = true;
};

/// A package in some form, yet to be written.
struct PackedProblem {
  Problem problem;
  PackageContents contents;
  ExportResult result;
};

/// `out` is where it will go, which is left out of it. With no form, the package keeps its own.
/// Throws Error if the form would change a verdict or a score.
PackedProblem pack_problem(Engine& engine, const ProblemFolder& folder, const fs::path& out,
                           std::optional<PackageForm> form);

/// Nothing if it has no errors.
std::optional<std::string> warning_of_unverified(const Verification& verification);

/// Writes a zip that needs nothing outside itself, and is the same bytes each time. Throws Error if
/// the form would change a verdict or a score.
ExportResult export_problem(Engine& engine, const fs::path& location, const fs::path& file,
                            const ExportOptions& options);

}  // namespace judge
