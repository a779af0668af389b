#pragma once

#include "sandbox/launcher/spawner.hpp"

namespace judge {

/// Sees runs through: starts each, holds it to its limits, ends all its processes, and reports.
class RunMonitor {
 public:
  /// For `page_by_page`, see shares_page_by_page().
  RunMonitor(Tier tier, const Fd& channel, Spawner& spawner, Confinement& confinement,
             bool page_by_page);

  /// `streams` are standard input and output. No process is left when this returns or throws.
  void run(const RunStrings& strings, const RunSettings& settings, std::vector<Fd> streams);

 private:
  class Run;

  Tier tier_;
  const Fd& channel_;
  Spawner& spawner_;
  Confinement& confinement_;
  bool page_by_page_;
  Fd child_signals_;
};

}  // namespace judge
