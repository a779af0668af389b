// What works on this machine, found by trying it.
#pragma once

#include "judging/engine.hpp"

namespace judge {

struct LanguageCheck {
  enum class Status { working, missing, broken, untried };

  std::string code;
  std::string name;
  Status status = Status::untried;
  std::string version;
  /// Why it is not working.
  std::string message;
};

struct FrameworkCheck {
  std::string name;
  /// Debian's, separated by spaces.
  std::string packages;
  bool is_installed = false;
};

struct DoctorResult {
  /// Absent if no protected tier works.
  std::optional<Tier> tier;
  /// Why each better tier is unavailable.
  std::vector<std::string> why_not_better;
  fs::path cache;
  std::optional<fs::path> language_file;
  std::vector<LanguageCheck> languages;
  /// The test frameworks that an assignment's suites may use.
  std::vector<FrameworkCheck> frameworks;

  /// There is a sandbox, and every language that is installed works in it.
  bool ok() const;
};

/// Builds a small program in each language and runs it afresh.
DoctorResult check_machine(Engine& engine);

}  // namespace judge
