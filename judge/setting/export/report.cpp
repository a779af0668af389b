#include "setting/export/report.hpp"

#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "render/json.hpp"

namespace judge {

std::string format_export(const ExportResult& result) {
  if (result.form == PackageForm::handout) {
    return printable(fmt::format("{}: wrote {} (handout, {}, {})\n", result.problem,
                                 result.file.native(), count_of(result.cases, "visible test"),
                                 to_string(result.size)));
  }
  return printable(fmt::format("{}: wrote {} ({} form, {}, {})\n", result.problem,
                               result.file.native(), to_string(result.form),
                               count_of(result.cases, "case"), to_string(result.size)));
}

std::string format_export_json(const ExportResult& result) {
  return json_text({{"name", result.problem},
                    {"format", to_string(result.form)},
                    {"file", result.file.native()},
                    {"cases", result.cases},
                    {"files", result.files},
                    {"bytes", result.size.count},
                    {"warnings", result.warnings}});
}

}  // namespace judge
