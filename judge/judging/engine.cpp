#include "judging/engine.hpp"

namespace judge {

Engine::Engine(const Settings& chosen, Observer& watching)
    : settings(chosen),
      observer(watching),
      cache(chosen.use_cache ? std::optional(Cache::default_folder()) : std::nullopt),
      sandbox(chosen.tier),
      toolchain(sandbox, cache, chosen.starts_warm),
      pool(chosen.jobs) {
  sandbox.hide(cache.folder());
  if (cache.is_temporary()) cache.supersede_default();
}

}  // namespace judge
