// The checks on a package's files and validators, for which no submission is run.
#pragma once

#include "setting/verify/verification.hpp"

namespace judge {

/// What loading noticed, and the parts that a finished package needs.
Check check_package(const Problem& problem);
/// Nothing if there is no statement. Only a mistake that is certain is an error.
std::optional<Check> check_statements(Engine& engine, const Problem& problem,
                                      const std::optional<fs::path>& contest_root);
/// Missing answers, and cases with the same input.
Check check_cases(const Problem& problem, Cache& cache);

/// Every input is valid, and those in invalid_input are not.
Check check_inputs(const JuryRunner& runner);
/// A message for each bound in the problem's input shape that no case reaches.
std::vector<std::string> unreached_bounds(const JuryRunner& runner);
/// The output validator decides the *_output cases rightly, and rejects junk without crashing.
Check check_outputs(const JuryRunner& runner);

}  // namespace judge
