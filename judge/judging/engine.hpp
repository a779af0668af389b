// What every workflow runs on. A workflow returns a value and tells an observer how it is going;
// it prints nothing.
#pragma once

#include <optional>
#include <string_view>

#include "base/cache.hpp"
#include "base/job_pool.hpp"
#include "sandbox/sandbox.hpp"
#include "toolchain/toolchain.hpp"

namespace judge {

/// The options that all commands share.
struct Settings {
  std::size_t jobs = JobPool::default_jobs();
  /// In place of the problem's own.
  std::optional<Seconds> time_limit;
  std::optional<Bytes> memory_limit;
  std::optional<Tier> tier;
  bool use_cache = true;
  bool starts_warm = true;
};

/// May be called from any thread. The base class ignores everything.
class Observer {
 public:
  virtual ~Observer() = default;
  /// A stage of `steps` steps begins; 0 steps means that their number is not known.
  virtual void begin(std::string_view /*stage*/, std::size_t /*steps*/) {}
  /// One step of the stage is done.
  virtual void advance(std::string_view /*what*/) {}
  virtual void warn(std::string_view /*message*/) {}
};

struct Engine {
  Engine(const Settings& chosen, Observer& watching);

  Settings settings;
  Observer& observer;
  Cache cache;
  Sandbox sandbox;
  Toolchain toolchain;
  JobPool pool;
};

}  // namespace judge
