// The jars that our own Java drivers are compiled into, once for all submissions.
#pragma once

#include <mutex>

#include "toolchain/unit.hpp"

namespace judge {

class DriverJars {
 public:
  using Builder = std::function<Build(const Unit&)>;

  explicit DriverJars(Cache& cache) : cache_(cache) {}

  /// See Toolchain::jar_of.
  fs::path jar_of(const Driver& driver, const Language& java, const Builder& build);

 private:
  Cache& cache_;
  std::mutex mutex_;
  std::map<std::string, CacheEntry> held_;
};

}  // namespace judge
