#pragma once

#include "sandbox/connection.hpp"

namespace judge {

/// Runs the two programs of `request` on two launchers, joined by pipes, until both have ended.
PairOutcome run_pair(Connection& subject, Connection& driver, const PairRequest& request,
                     const std::vector<std::string>& hidden);

}  // namespace judge
