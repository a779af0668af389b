#include "judging/assignment/runs/lenient_setting.hpp"

#include "base/text.hpp"

namespace judge {

std::string lenient_setting(const CompareOptions& options, const TextRule* output,
                            const std::vector<std::string>& tolerances,
                            const std::function<bool(const CompareOptions&)>& passes) {
  const auto passes_with = [&](const auto& change) {
    CompareOptions lenient = options;
    change(lenient);
    return passes(lenient);
  };
  if (!options.numbers_only && output != nullptr && output->whole && has_numbers(*output->whole) &&
      passes_with([](CompareOptions& lenient) { lenient.numbers_only = true; })) {
    return "compare: numbers";
  }
  if (options.case_sensitive &&
      passes_with([](CompareOptions& lenient) { lenient.case_sensitive = false; })) {
    return "ignore_case: true";
  }
  for (const std::string& text : tolerances) {
    const std::optional<double> tolerance = parse_number(text);
    if (tolerance && passes_with([&](CompareOptions& lenient) {
          lenient.absolute_tolerance = lenient.relative_tolerance = tolerance;
        })) {
      return "tolerance: " + text;
    }
  }
  return "";
}

}  // namespace judge
