// Keeps launchers between runs, and with them the warm servers that they hold.
#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "sandbox/connection.hpp"

namespace judge {

class LauncherPool {
 public:
  struct Launcher {
    explicit Launcher(Tier tier) : connection(tier) {}

    Connection connection;
    /// The key of its server; empty if it has none.
    std::string server;
    /// See WarmRequest.
    std::optional<std::weak_ptr<const void>> owner;
  };

  LauncherPool() = default;
  LauncherPool(const LauncherPool&) = delete;
  LauncherPool& operator=(const LauncherPool&) = delete;
  ~LauncherPool();

  /// One that has `server`, or else one with none worth keeping. It comes back when it is dropped.
  /// Throws as Connection does.
  std::shared_ptr<Launcher> borrow(Tier tier, const std::string& server = "");

 private:
  std::unique_ptr<Launcher> take_idle(const std::string& server);
  void give_back(Launcher* launcher);

  std::mutex mutex_;
  /// The one that was used last is at the end.
  std::vector<std::unique_ptr<Launcher>> idle_;
  std::size_t borrowed_ = 0;
  std::size_t most_borrowed_ = 0;
};

}  // namespace judge
