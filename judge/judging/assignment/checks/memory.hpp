// Runs the other tests again, built with AddressSanitizer, and reads what it logs.
#pragma once

#include "judging/assignment/checks/check_context.hpp"

namespace judge {

/// The first leak or invalid access, in the order of the context's tests. Throws Error if the
/// language is not C or C++, or if no test can be checked.
std::optional<CheckFailure> check_memory(const CheckContext& context);

}  // namespace judge
