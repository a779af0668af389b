#pragma once

#include "render/terminal.hpp"
#include "setting/harden/harden.hpp"
#include "setting/stress/stress.hpp"

namespace judge {

std::string format_stress(const StressResult& result, const Terminal& terminal);
std::string format_stress_json(const StressResult& result);

std::string format_harden(const HardenResult& result, const Terminal& terminal);
std::string format_harden_json(const HardenResult& result);

}  // namespace judge
