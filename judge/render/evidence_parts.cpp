#include "render/evidence_parts.hpp"

#include "base/text.hpp"
#include "judging/user_frames.hpp"

namespace judge {
namespace {

void add_unless_blank(std::vector<NamedExcerpt>& parts, const char* heading, const Excerpt& text) {
  if (!trim(text.text).empty()) parts.push_back({heading, text});
}

std::vector<NamedExcerpt> given_to_test(const Evidence& evidence) {
  std::vector<NamedExcerpt> given;
  given.reserve(evidence.files.size() + 1);
  for (const auto& [name, content] : evidence.files) given.push_back({"The file " + name, content});
  if (evidence.dialogue.empty() && !evidence.input.text.empty())
    given.push_back({"Input", evidence.input});
  add_unless_blank(given, "As a terminal would show it", {evidence.dialogue});
  return given;
}

std::vector<NamedExcerpt> compared_by_test(const Evidence& evidence) {
  if (!evidence.compared.empty()) {
    return {{"Expected " + evidence.compared, evidence.expected},
            {"Actual " + evidence.compared, evidence.actual}};
  }
  std::vector<NamedExcerpt> printed;
  if (evidence.dialogue.empty()) add_unless_blank(printed, "Output", evidence.actual);
  return printed;
}

}  // namespace

EvidenceParts parts_of(const Evidence& evidence) {
  EvidenceParts parts;
  if (evidence.is_of_assignment()) {
    add_unless_blank(parts.opening, "What was run", {evidence.invocation});
    parts.rows = {given_to_test(evidence), compared_by_test(evidence)};
    std::erase_if(parts.rows, [](const auto& row) { return row.empty(); });
  } else {
    auto& row = parts.rows.emplace_back();
    row.push_back({"Input", evidence.input});
    if (evidence.transcript.empty())
      row.insert(row.end(), {{"Expected", evidence.expected}, {"Output", evidence.actual}});
  }
  add_unless_blank(parts.closing, "Exchange", {evidence.transcript});
  add_unless_blank(parts.closing, "Details", {without_starting_frames(evidence.report)});
  if (evidence.compared != "standard error")
    add_unless_blank(parts.closing, "Standard error", {without_starting_frames(evidence.errors)});
  return parts;
}

}  // namespace judge
