// Compiles the student's own files once more, with the compiler's warnings on.
#pragma once

#include "judging/assignment/checks/check_context.hpp"

namespace judge {

/// Throws Error for a language other than C, C++, Java and Python.
std::optional<CheckFailure> check_warnings(const CheckContext& context);

}  // namespace judge
