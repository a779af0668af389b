// Python needs no compiling, so one program serves all calls, and is told of one on each run.
#pragma once

#include "judging/assignment/test_context.hpp"

namespace judge::calls {

Driver python_driver();

/// The files for the working folder that tell the driver what to do. It passes over the statements
/// at the places in `skipped`, which are as Ending::place.
std::map<std::string, std::string> python_request(const TestContext& context, bool is_model,
                                                  const Words& skipped);

}  // namespace judge::calls
