// Tells a stub's chance pass from one that a finished function in the starter earns, by which of
// the starter's functions a test names. It reads the text alone, as no compiler would.
#pragma once

#include "problem/problem.hpp"
#include "toolchain/project/project_file.hpp"

namespace judge {

class StarterFunctions {
 public:
  explicit StarterFunctions(const std::vector<ProjectFile>& starter);

  /// A function that does real work, if the call or the suite's test uses one and uses no stub.
  std::optional<std::string> solved_one_in(const TestCase& test) const;

 private:
  WordSet stubs_;
  WordSet solved_;
};

}  // namespace judge
