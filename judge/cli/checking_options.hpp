#pragma once

#include "cli/command.hpp"
#include "problem/formats/plain/plain_folder.hpp"

namespace judge {

/// The options that say how an output is checked, as they were typed.
class CheckingArguments {
 public:
  /// `own`, followed by options that point into this object.
  std::vector<Option> after(std::vector<Option> own);
  Checking checking() const;

 private:
  Checking checking_;
  std::optional<std::string> checker_;
  std::optional<std::string> interactor_;
  std::optional<std::string> protocol_;
};

}  // namespace judge
