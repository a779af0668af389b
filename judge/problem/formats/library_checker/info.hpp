// What an info.toml says.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/fd.hpp"
#include "problem/rules.hpp"

namespace judge::library_checker {

struct Info {
  struct Tests {
    /// "info.toml:line".
    std::string where;
    /// In gen/: a generator, or the pattern of files written by hand.
    fs::path name;
    std::size_t count = 0;
  };
  struct Solution {
    std::string where;
    /// In sol/.
    fs::path name;
    /// The verdict that some case must get, and those that any may.
    VerdictCodes required;
    VerdictCodes permitted;
    /// It is built with grader/grader.cpp.
    bool is_function = false;
  };

  std::optional<std::string> title;
  Seconds time_limit{};
  fs::path checker;
  fs::path verifier;
  std::vector<Tests> tests;
  std::vector<Solution> solutions;
  /// The text of params.h.
  std::string params_header;
  /// As the statement shows them.
  std::map<std::string, std::string> params;
  std::vector<std::string> warnings;
};

/// Throws Error, naming file and line, for a fault.
Info read_info(const fs::path& file);

}  // namespace judge::library_checker
