#include "cli/common_options.hpp"

#include "base/error.hpp"

namespace judge {
namespace {

template <typename Number>
Number in_range(Number value, std::string_view option, Number low, Number high) {
  if (value >= low && value <= high) return value;
  throw Error("{} is {}; give a value from {} to {}", option, value, low, high);
}

}  // namespace

std::vector<Option> CommonArguments::options() {
  return {
      {"--json", "", "Print the result as JSON", &json_},
      {"-j,--jobs", "N", "Run N programs at once (default: one a core)", &jobs_},
      {"--time-limit", "SECONDS", "CPU time for each case", &time_limit_},
      {"--memory-limit", "MIB", "Resident memory for each case", &memory_limit_},
      {"--sandbox",
       "TIER",
       "How programs are confined (default: auto)",
       &sandbox_,
       false,
       {"auto", "namespaces", "landlock", "none"}},
      {"--no-cache", "", "Build and judge afresh, and forget what was cached of that", &no_cache_},
      {"--no-warm-start", "", "Start Python and Java anew for each case", &no_warm_start_},
  };
}

CommonOptions CommonArguments::checked() const {
  CommonOptions common{.json = json_};
  Settings& settings = common.settings;
  settings.use_cache = !no_cache_;
  settings.starts_warm = !no_warm_start_;
  if (jobs_) settings.jobs = in_range(*jobs_, "--jobs", 1LL, 256LL);
  if (time_limit_)
    settings.time_limit = Seconds(in_range(*time_limit_, "--time-limit", 0.01, 3600.));
  if (memory_limit_) {
    settings.memory_limit = mib(in_range(*memory_limit_, "--memory-limit", 1LL, 1LL << 20));
  }
  if (sandbox_) settings.tier = tier_named(*sandbox_);
  return common;
}

}  // namespace judge
