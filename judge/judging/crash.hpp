#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "sandbox/run.hpp"

namespace judge {

/// What a runtime said last about an uncaught exception, a panic or a failed assertion.
std::optional<std::string> last_words(std::string_view errors);

/// Whether a message says that a system call was refused.
bool is_a_refusal(std::string_view words);

/// Why a program failed, in one line.
std::string explain_crash(const Outcome& run);

/// How many processes and threads a submission may have at once.
int most_tasks();

/// Whether a runtime's words say that it could not start one more.
bool was_refused_a_task(std::string_view words);

/// States that limit.
std::string describe_task_limit();

/// The ordinary thing that the sandbox kept a program from, to follow "it tried to"; empty if none.
std::string refusal_in(const Outcome& run);

/// Says that the sandbox kept `program` from that.
std::string describe_refusal(std::string_view program, const Outcome& run);

}  // namespace judge
