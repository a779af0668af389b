#pragma once

#include <span>
#include <string>

#include "render/terminal.hpp"
#include "setting/generate_problems.hpp"

namespace judge {

/// `checked` says that the result is from check_data().
std::string format_generated(const GeneratedProblem& result, bool checked,
                             const Terminal& terminal);
/// For standard error.
std::string format_generation_faults(const GenerateResult& result);
std::string format_generated_json(std::span<const GeneratedProblem> results);

}  // namespace judge
