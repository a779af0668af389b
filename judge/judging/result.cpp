#include "judging/result.hpp"

#include <array>

namespace judge {
namespace {

struct VerdictName {
  std::string_view code;
  std::string_view words;
};

constexpr std::array<VerdictName, 8> verdict_names{{{"AC", "Accepted"},
                                                    {"WA", "Wrong answer"},
                                                    {"TLE", "Time limit exceeded"},
                                                    {"MLE", "Memory limit exceeded"},
                                                    {"OLE", "Output limit exceeded"},
                                                    {"RTE", "Run-time error"},
                                                    {"CE", "Compile error"},
                                                    {"JE", "Judge error"}}};

}  // namespace

std::string_view to_string(Verdict verdict) {
  return verdict_names.at(static_cast<std::size_t>(verdict)).code;
}

std::string_view describe(Verdict verdict) {
  return verdict_names.at(static_cast<std::size_t>(verdict)).words;
}

std::optional<Verdict> parse_verdict(std::string_view code) {
  for (std::size_t i = 0; i < verdict_names.size(); ++i) {
    if (verdict_names[i].code == code) return static_cast<Verdict>(i);
  }
  return std::nullopt;
}

}  // namespace judge
