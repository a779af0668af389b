// With `stdin: 3 4`, a program never waits at its second prompt. A run with one word to a line
// shows where it would have waited, provided that it then prints just the same.
#pragma once

#include "judging/pass_runner.hpp"

namespace judge {

/// As without_prompts(), but without the prompts between the words of a line too. Nothing if there
/// are none, or if nothing else would be left. `run` is the runner's, which this may start again.
std::optional<Fd> without_further_prompts(const PassRunner& runner, const Outcome& run);

/// The same for the model solution. One that never asks for input is not started again.
std::optional<Fd> models_without_further_prompts(const PassRunner& runner, const Outcome& run);

}  // namespace judge
