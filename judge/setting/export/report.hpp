#pragma once

#include <string>

#include "setting/export/export.hpp"

namespace judge {

std::string format_export(const ExportResult& result);
std::string format_export_json(const ExportResult& result);

}  // namespace judge
