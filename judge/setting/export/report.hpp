#pragma once

#include <string>

#include "setting/export/contest/export_contest.hpp"

namespace judge {

std::string format_export(const ExportResult& result);
std::string format_export_json(const ExportResult& result);
std::string format_export(const ExportedContest& contest);
std::string format_export_json(const ExportedContest& contest);

}  // namespace judge
