// Builds a submission with a suite, the teacher's files that it needs, and its framework's driver.
#pragma once

#include "judging/assignment/suites/frameworks.hpp"

namespace judge {

/// That of a program that was built from request_for_suite().
const Framework& framework_in(const Program& program);

}  // namespace judge
