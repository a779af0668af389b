#include "server/queue/engines.hpp"

#include <fcntl.h>

#include <cstdio>

#include "base/text.hpp"

namespace judge::server {
namespace {

constexpr std::size_t most_uses = 500;

}  // namespace

// Unlike fmt::print, this does not throw if the log's disk is full.
void log_line(std::string_view message) {
  std::fputs(("judge: " + printable(message) + '\n').c_str(), stderr);
}

Engines::Engines(const Settings& settings, std::vector<fs::path> hidden)
    : settings_(settings), hidden_(std::move(hidden)) {}

std::shared_ptr<Engine> Engines::shared() {
  const std::lock_guard lock(mutex_);
  notice_lost_cache();
  const auto now = std::chrono::steady_clock::now();
  if (!shared_ || ++uses_ >= most_uses || now - made_at_ > longest_use) {
    shared_ = fresh(silent_);
    made_at_ = now;
    uses_ = 0;
  }
  return shared_;
}

void Engines::repeat_as_one_job(const std::function<bool()>& step) {
  const std::shared_ptr<Engine> engine = shared();
  engine->pool.for_each(1, [&](std::size_t) {
    while (step()) {
      const std::lock_guard lock(mutex_);
      if (shared_ != engine) return;
    }
  });
}

std::size_t Engines::cache_generation() {
  const std::lock_guard lock(mutex_);
  notice_lost_cache();
  return cache_generation_;
}

void Engines::notice_lost_cache() {
  const fs::path folder = Cache::default_folder();
  const fs::path entries = folder / "entries";
  std::error_code is_gone;
  if (cache_entries_ && fs::equivalent(cache_entries_.path(), entries, is_gone)) return;
  const Cache made_again(folder);
  cache_entries_ = Fd(checked(open(entries.c_str(), O_PATH | O_CLOEXEC), "open", entries.native()));
  shared_.reset();
  ++cache_generation_;
}

void Engines::renew() {
  const std::lock_guard lock(mutex_);
  shared_.reset();
}

std::unique_ptr<Engine> Engines::fresh(Observer& observer) const {
  auto engine = std::make_unique<Engine>(settings_, observer);
  for (const fs::path& path : hidden_) engine->sandbox.hide(path);
  return engine;
}

}  // namespace judge::server
