#pragma once

#include "cli/command.hpp"

namespace judge {

/// The options that every command takes, as they were typed.
class CommonArguments {
 public:
  /// They point into this object.
  std::vector<Option> options();
  /// Throws Error if a value is out of range.
  CommonOptions checked() const;

 private:
  bool json_ = false;
  bool no_cache_ = false;
  bool no_warm_start_ = false;
  std::optional<long long> jobs_;
  std::optional<double> time_limit_;
  std::optional<long long> memory_limit_;
  std::optional<std::string> sandbox_;
};

}  // namespace judge
