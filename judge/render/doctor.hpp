#pragma once

#include "judging/doctor.hpp"
#include "render/terminal.hpp"

namespace judge {

std::string format_checkup(const Checkup& checkup, const Terminal& terminal);
std::string format_checkup_json(const Checkup& checkup);

}  // namespace judge
