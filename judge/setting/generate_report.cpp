#include "setting/generate_report.hpp"

#include <map>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "render/json.hpp"
#include "setting/problem_set.hpp"

namespace judge {
namespace {

constexpr std::size_t most_listed_faults = 20;

// One broken program gives many cases the same fault, which is shown once.
std::string format_data_faults(const std::vector<DataFault>& faults, bool merge) {
  std::map<std::string_view, std::size_t> sharing;
  for (const DataFault& fault : faults) ++sharing[fault.message];
  std::string text;
  std::size_t listed = 0;
  for (const DataFault& fault : faults) {
    const std::size_t count = merge ? std::exchange(sharing[fault.message], 0) : 1;
    if (count == 0 || ++listed > most_listed_faults) continue;
    DataFault shown = fault;
    if (count > 1) shown.name += fmt::format(" and {} more", count - 1);
    text += fmt::format("  {}\n", replace_all(printable(trim(shown.describe())), "\n", "\n    "));
  }
  if (listed > most_listed_faults) {
    text += fmt::format("  and {} more\n", listed - most_listed_faults);
  }
  return text;
}

std::string summary_of_generated(const GeneratedProblem& result, bool checked) {
  if (!result.is_generated) return "nothing to generate";
  if (!result.faults.empty()) return "not all could be made";
  if (!result.mismatches.empty())
    return count_of(result.mismatches.size(), "file") + " not as recorded";
  if (checked) return "all the same as recorded";
  if (result.written.empty() && result.removed.empty()) return "up to date";
  std::string written = fmt::format("{} written", result.written.size());
  if (result.removed.empty()) return written;
  return fmt::format("{}, {} removed", written, count_of(result.removed.size(), "stale file"));
}

Json json_of_data_faults(const std::vector<DataFault>& faults) {
  Json list = Json::array();
  for (const DataFault& fault : faults) {
    list.push_back({{"name", fault.name}, {"message", fault.message}, {"where", fault.where}});
  }
  return list;
}

}  // namespace

std::string format_generated(const GeneratedProblem& result, bool checked,
                             const Terminal& terminal) {
  const bool has_plan = result.cases > 0 || result.faults.empty();
  const std::string name = printable(labelled(result.label, result.problem));
  if (!has_plan) return name + ": nothing could be made\n";
  return fmt::format("{}: {}, {}\n{}", terminal.paint(Colour::bold, name),
                     count_of(result.cases, "case"),
                     terminal.paint(result.ok() ? Colour::green : Colour::red,
                                    summary_of_generated(result, checked)),
                     format_data_faults(result.mismatches, false));
}

std::string format_generation_faults(const GenerateResult& result) {
  return format_data_faults(result.faults, true);
}

std::string format_generated_json(std::span<const GeneratedProblem> results) {
  Json problems = Json::array();
  for (const GeneratedProblem& result : results) {
    problems.push_back({{"name", result.problem},
                        {"ok", result.ok()},
                        {"cases", result.cases},
                        {"written", result.written},
                        {"removed", result.removed},
                        {"faults", json_of_data_faults(result.faults)},
                        {"mismatches", json_of_data_faults(result.mismatches)},
                        {"warnings", result.warnings}});
    if (!result.label.empty()) problems.back()["label"] = result.label;
  }
  return json_text({{"problems", problems}});
}

}  // namespace judge
