#pragma once

#include <optional>

#include "sandbox/launcher/spawner.hpp"
#include "sandbox/launcher/warm_server.hpp"

namespace judge {

/// Sees runs through: starts each, holds it to its limits, ends all its processes, and reports.
class RunMonitor {
 public:
  /// For `page_by_page`, see shares_page_by_page().
  RunMonitor(Tier tier, const Fd& channel, Spawner& spawner, Confinement& confinement,
             bool page_by_page);

  /// `streams` are standard input and output. No process but a warm server is left when this
  /// returns or throws.
  void run(const RunStrings& strings, const RunSettings& settings, std::vector<Fd> streams);
  bool has_server() const { return server_.has_value(); }
  void end_server();

 private:
  class Run;

  Tier tier_;
  const Fd& channel_;
  Spawner& spawner_;
  Confinement& confinement_;
  bool page_by_page_;
  Fd child_signals_;
  std::optional<WarmServer> server_;
};

}  // namespace judge
