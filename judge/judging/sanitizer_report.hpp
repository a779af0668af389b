// Puts into plain words what the sanitizers and the checked containers print.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace judge {

/// The part of `errors` from where the first report begins to the end of its first stack trace;
/// empty if there is none.
std::string_view sanitizer_report(std::string_view errors);

/// The cause, in words. `code` is the user's line at which it happened, and `column` the place in
/// it, or 0: the sanitizers do not know the names of arrays.
std::string describe_report(std::string_view report, std::string_view code, std::size_t column);

bool is_stack_overflow(std::string_view report);

}  // namespace judge
