// Turns a message of the Competitive Companion browser extension into a plain folder of tests.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "base/fd.hpp"

namespace judge {

/// The message is not one that the extension would send.
class BadMessage : public Error {
  using Error::Error;
};

struct ReceivedProblem {
  std::string title;
  fs::path folder;
  std::size_t tests = 0;
  /// It had been received before, and its folder was left as it is.
  bool was_there = false;
  /// What the user has to see to before it can be judged.
  std::vector<std::string> notes;
};

/// template.* in the user's configuration folder, if there is one.
std::optional<fs::path> default_template();

/// Writes only into a folder that it has just made in `parent`, whatever the message holds.
ReceivedProblem receive_problem(std::string_view message, const fs::path& parent,
                                const std::optional<fs::path>& source_template);

}  // namespace judge
