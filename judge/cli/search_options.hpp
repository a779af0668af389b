#pragma once

#include "cli/command.hpp"
#include "setting/stress/search.hpp"

namespace judge {

/// The options that `stress` and `harden` share, as they were typed.
class SearchArguments {
 public:
  explicit SearchArguments(int default_seconds) : default_seconds_(default_seconds) {}

  /// `own`, followed by options that point into this object.
  std::vector<Option> after(std::vector<Option> own);
  /// Throws Error if a value is out of range.
  SearchOptions checked() const;

 private:
  int default_seconds_;
  std::optional<std::string> reference_;
  std::optional<std::string> shape_;
  std::optional<std::string> generator_;
  std::optional<long long> seed_;
  std::optional<double> seconds_;
  std::optional<long long> max_inputs_;
  std::optional<long long> max_size_;
  bool save_ = false;
};

}  // namespace judge
