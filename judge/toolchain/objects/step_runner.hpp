// One step of a build: a run of the compiler that makes an object or a precompiled header, and the
// cache entry that holds the result under the bytes of all that the compiler was shown.
#pragma once

#include "toolchain/build_plan.hpp"
#include "toolchain/compile.hpp"

namespace judge {

struct Step {
  /// It leaves its result as compiled_file.
  Command command;
  SourceFiles seen;
};

struct StepRunner {
  Sandbox& sandbox;
  Cache& cache;
  BuildInputs& inputs;
  const BuildPlan& plan;
  const InputListing& listing;
  const BuildRequest& request;
  /// Covers the tools, and the limits and confinement under which they run.
  std::string conditions;

  std::string key_of(const Step& step) const;
  /// Passes the result to `keep` on success. Throws Error if the machine is at fault.
  Compiled run(Step step, const std::function<void(const Fd&)>& keep) const;
  /// The entry for `key`, which `make` fills if it is missing. There is none if the run that `make`
  /// returns was stopped, or leaves it unknown what the compiler looked for.
  std::optional<CacheEntry> obtain(const std::string& key,
                                   const std::function<Compiled(const fs::path&)>& make) const;
  /// Whether an entry made of `seen` is what the compiler makes among all of the unit's files.
  bool suits_unit(const CacheEntry& entry, const SourceFiles& seen) const;
  /// The most CPU time for one step, and for all of a build's. A build that is in any danger of the
  /// real limit is then left to a single run.
  Seconds time_allowed() const { return request.time_limit / 2; }
};

}  // namespace judge
