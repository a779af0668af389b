#include "sandbox/launcher_pool.hpp"

#include <algorithm>

namespace judge {
namespace {

// A job takes turns among an assignment's suites and its calls, each with a server of its own.
constexpr std::size_t servers_for_each_job = 6;

}  // namespace

LauncherPool::~LauncherPool() {
  for (const auto& launcher : idle_) launcher->connection.hang_up();
}

std::unique_ptr<LauncherPool::Launcher> LauncherPool::take_idle(const std::string& server) {
  const std::lock_guard lock(mutex_);
  const auto latest = [&](const auto& suits) {
    const auto found = std::find_if(idle_.rbegin(), idle_.rend(), suits);
    return found == idle_.rend() ? idle_.end() : found.base() - 1;
  };
  auto chosen = latest([&](const auto& each) { return each->server == server; });
  if (chosen == idle_.end()) {
    chosen = latest([](const auto& each) {
      return each->server.empty() || (each->owner && each->owner->expired());
    });
  }
  if (chosen == idle_.end() && idle_.size() >= servers_for_each_job * most_borrowed_) {
    chosen = idle_.begin();
  }
  if (chosen == idle_.end()) return nullptr;
  std::unique_ptr<Launcher> launcher = std::move(*chosen);
  idle_.erase(chosen);
  if (launcher->server != server) launcher->server.clear();
  return launcher;
}

std::shared_ptr<LauncherPool::Launcher> LauncherPool::borrow(Tier tier, const std::string& server) {
  std::unique_ptr<Launcher> launcher = take_idle(server);
  if (!launcher) launcher = std::make_unique<Launcher>(tier);
  const std::lock_guard lock(mutex_);
  most_borrowed_ = std::max(most_borrowed_, ++borrowed_);
  return {launcher.release(), [this](Launcher* used) { give_back(used); }};
}

void LauncherPool::give_back(Launcher* launcher) {
  std::unique_ptr<Launcher> owned(launcher);
  const std::lock_guard lock(mutex_);
  --borrowed_;
  if (owned->connection.is_idle()) idle_.push_back(std::move(owned));
}

}  // namespace judge
