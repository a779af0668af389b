// A plain folder of inputs and answers, under any of the customary namings, as a Problem.
#pragma once

#include "base/error.hpp"
#include "problem/formats/plain/checking.hpp"

namespace judge {

/// Thrown so that a caller with an input of its own can do without tests.
class NoTestsFound : public Error {
  using Error::Error;
};

ProblemLimits plain_folder_limits();

/// For a folder that is no problem. Throws NoTestsFound if it has the parts of an assignment.
void refuse_unfinished_assignment(const fs::path& folder);

/// Throws NoTestsFound, saying what was looked for, or Error if a pairing is ambiguous.
Problem load_plain_folder(const fs::path& folder);
/// The folder's limits and checking, with `cases` in place of its tests.
Problem load_plain_folder(const fs::path& folder, std::vector<TestCase> cases);

}  // namespace judge
