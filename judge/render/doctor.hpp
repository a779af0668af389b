#pragma once

#include "judging/doctor.hpp"
#include "render/terminal.hpp"

namespace judge {

std::string format_checkup(const DoctorResult& doctor_result, const Terminal& terminal);
std::string format_checkup_json(const DoctorResult& doctor_result);

}  // namespace judge
