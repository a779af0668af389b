#include <mutex>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "setting/verify/data_checks.hpp"
#include "testdata/input_shape.hpp"

namespace judge {

std::vector<std::string> unreached_bounds(const JuryRunner& runner) {
  const Problem& problem = runner.case_judge.problem();
  const auto input = shape::load_for(problem);
  if (!input) return {};
  Cache& cache = runner.engine.cache;
  Key key("unreached bounds 1");
  key.add("shape", shape::identity_of(*input));
  for (const TestCase& test : problem.cases) key.add("input", cache.digest_of(test.input));
  if (const auto known = cache.recall(key.digest())) {
    const auto lines = split(*known, '\n');
    return known->empty() ? std::vector<std::string>()
                          : std::vector<std::string>(lines.begin(), lines.end());
  }

  std::mutex mutex;
  shape::Coverage coverage;
  runner.engine.pool.for_each(problem.cases.size(), [&](std::size_t index) {
    shape::Coverage own;
    validate(*input, FileReader::text(problem.cases[index].input), &own);
    const std::lock_guard lock(mutex);
    coverage.merge(own);
  });
  std::vector<std::string> messages = unreached_bounds(*input, coverage);
  cache.remember(key.digest(), join(messages, "\n"));
  return messages;
}

}  // namespace judge
