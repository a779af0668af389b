// Makes data/ what generators/generators.yaml describes. docs/generators.md and
// docs/generated-data.md have the rules.
//
// Only files that generation itself wrote are ever replaced or removed. Any number of judges may
// work on one package at once.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judging/engine.hpp"
#include "problem/load.hpp"

namespace judge {

struct DataFault {
  /// A case, or a file beneath data/; empty for the whole package.
  std::string name;
  /// Raw bytes, perhaps of several lines.
  std::string message;
  /// "file:line" of the case's entry, if that may be at fault.
  std::string where;

  std::string describe() const {
    return (name.empty() ? "" : name + ": ") + (where.empty() ? "" : where + ": ") + message;
  }
};

struct GenerateResult {
  std::string problem;
  std::size_t cases = 0;
  /// The cases of which some file was written, and the files removed.
  std::vector<std::string> written;
  std::vector<std::string> removed;
  /// What could not be made.
  std::vector<DataFault> faults;
  /// From a check: the files that came out other than they are recorded or stored.
  std::vector<DataFault> mismatches;
  std::vector<std::string> warnings;

  bool ok() const { return faults.empty() && mismatches.empty(); }
};

/// Data is stale only once something in the package has changed. A newer judge or compiler, which
/// might make other bytes, has its way only if all is remade.
enum class Remake { stale, all };

/// Brings the data and the list of checksums up to date. Throws Error if the package or its
/// generators.yaml is broken as a whole.
GenerateResult generate_data(Engine& engine, const ProblemFolder& folder,
                             Remake remake = Remake::stale);

/// Makes every case afresh, and compares it with the checksums and with data/. Writes nothing.
GenerateResult check_data(Engine& engine, const ProblemFolder& folder);

/// Whether a package that ships secret cases will do when its other cases cannot be generated.
enum class CasesNeeded { shipped, all };

/// The folder from which to load a problem that is to be judged: `folder` itself with stale data
/// generated, or a copy in the cache if it cannot be written to. Shipped data is left as it is.
/// Throws Error if that would leave the data stale or incomplete.
ProblemFolder with_fresh_data(Engine& engine, ProblemFolder folder, CasesNeeded needed);

/// A copy of the package, in the cache, whose data/ has only the samples, up to date. Nothing if
/// the package needs no generating. Throws Error if they cannot be made.
std::optional<ProblemFolder> with_only_samples(Engine& engine, const ProblemFolder& folder);

}  // namespace judge
