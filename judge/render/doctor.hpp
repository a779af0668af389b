#pragma once

#include "judging/doctor.hpp"
#include "render/terminal.hpp"

namespace judge {

std::string format_doctor(const DoctorResult& doctor_result, const Terminal& terminal);
std::string format_doctor_json(const DoctorResult& doctor_result);

}  // namespace judge
