// The list of a suite's tests, which comes from the model solution's run.
#pragma once

#include <string>
#include <vector>

#include "problem/problem.hpp"

namespace judge {

struct ListedTest {
  std::string name;
  std::string id;
};

/// Those in the case's record, in the order of the run. Throws Error if the record is damaged.
std::vector<ListedTest> tests_listed_for(const TestCase& suite);

}  // namespace judge
