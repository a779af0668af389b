// Which languages the server offers. A command on PATH is not enough: a version manager such as
// pyenv leaves commands there that only say that they cannot run.
#pragma once

#include <chrono>
#include <future>
#include <optional>
#include <vector>

#include "server/queue/engines.hpp"

namespace judge::server {

class LanguageProbe {
 public:
  /// Starts asking the tools for their versions, as `judge doctor` does.
  explicit LanguageProbe(const Engines& engines);

  /// Call it once. It does not wait for a tool that worked last time. One that is slow to answer is
  /// taken to be as it last was, or else to work. If it does not, its submissions end in a JE,
  /// which costs neither attempt nor penalty.
  std::vector<Language> usable_languages();

 private:
  struct Candidate {
    Language language;
    std::optional<bool> worked_before;
    /// Not valid if its tool is not asked.
    std::future<bool> works;
  };

  Observer silent_;
  std::chrono::steady_clock::time_point deadline_;
  std::vector<Candidate> candidates_;
};

}  // namespace judge::server
