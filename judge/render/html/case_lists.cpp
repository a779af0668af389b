#include "render/html/case_lists.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "render/evidence_parts.hpp"
#include "render/html/page.hpp"
#include "render/html/result_views.hpp"
#include "render/points.hpp"

namespace judge {
namespace {

/// In place of a value's number.
constexpr const char* no_value = "null";
constexpr const char* value_left_out = "-1";

template <typename Items>
std::string array_of(const Items& items) {
  return fmt::format("[{}]", fmt::join(items, ","));
}

bool is_the_same_for_all(const Excerpt& part, const Evidence& evidence) {
  const auto is_part = [&](const NamedExcerpt& file) { return file.content.text == part.text; };
  return part.text == evidence.input.text || part.text == evidence.expected.text ||
         part.text == evidence.invocation || std::ranges::any_of(evidence.files, is_part);
}

std::string messages_of(const CaseResult& test) {
  std::vector messages{test.message, test.team_message};
  if (!test.would_pass_with.empty())
    messages.push_back(fmt::format("It would pass with {}.", test.would_pass_with));
  std::erase(messages, "");
  return join(messages, "\n");
}

std::string points_of(const CaseResult& test) {
  if (!test.max_points) return "";
  return fmt::format("{} / {}", test.points ? points_figure(*test.points) : "\u2013",
                     points_figure(*test.max_points));
}

}  // namespace

CaseLists::CaseLists(std::size_t count, EvidenceRoom room)
    : count_(count), common_left_(room.common.count), own_room_(room.own.count) {}

std::size_t CaseLists::number_of(std::string_view content, bool is_text, Account account) {
  constexpr std::size_t digest_size = 64;
  std::string key = content.size() < digest_size ? std::string(content) : sha256(content);
  key += is_text ? 't' : 'a';
  const auto [known, is_new] = numbers_.try_emplace(std::move(key), numbers_.size());
  if (!is_new) return known->second;
  std::string json = is_text ? json_for_script(content) : std::string(content);
  const std::size_t size = json.size() + 1;
  if (account == Account::common && size <= common_left_) {
    common_left_ -= size;
  } else if (account != Account::none) {
    own_spent_ += size;
  }
  unwritten_.push_back(std::move(json));
  return known->second;
}

// [heading, text, first line's number or 0, whether it continues], and then any mark's start and
// length in bytes. The mark is apart from the text, so that one text serves wherever it differs.
std::size_t CaseLists::pane(const NamedExcerpt& part, bool may_have_numbers, Account account) {
  const MarkedText shown = marked_text_of(part.content);
  const std::string before = printable(shown.before);
  const std::string marked = printable(shown.marked);
  std::vector<std::size_t> fields{
      text(part.name, Account::common), text(before + marked + printable(shown.after), account),
      may_have_numbers && shown.has_line_numbers ? part.content.first_line : 0,
      part.content.continues ? 1U : 0U};
  if (part.content.mark) fields.insert(fields.end(), {before.size(), marked.size()});
  return array(array_of(fields), account);
}

// [opening panes, rows of panes, picture, closing panes]
std::size_t CaseLists::evidence(const Evidence& evidence) {
  const auto panes = [&](const std::vector<NamedExcerpt>& parts, bool may_have_numbers) {
    std::vector<std::size_t> numbers;
    for (const NamedExcerpt& part : parts) {
      const bool is_common = is_the_same_for_all(part.content, evidence);
      numbers.push_back(pane(part, may_have_numbers, is_common ? Account::common : Account::own));
    }
    return array_of(numbers);
  };
  const EvidenceParts parts = parts_of(evidence);
  std::vector<std::string> rows;
  rows.reserve(parts.rows.size());
  for (const auto& row : parts.rows) rows.push_back(panes(row, true));
  const std::string address = evidence.picture ? picture_address(*evidence.picture) : "";
  const std::vector<std::string> fields{
      panes(parts.opening, false), array_of(rows),
      address.empty() ? no_value : std::to_string(text(address, Account::none)),
      panes(parts.closing, false)};
  return array(array_of(fields), Account::own);
}

std::string CaseLists::add(const SubmissionResult& result, const CaseOrigin& origin) {
  const std::size_t first = numbers_.size();
  const std::size_t lists_left = std::max(count_, added_ + 1) - added_;
  const std::uint64_t limit =
      own_spent_ + (own_room_ - std::min(own_room_, own_spent_)) / lists_left;
  ++added_;

  std::vector<const CaseResult*> listed;
  for (const CaseResult& test : result.cases) {
    if (test.failed() || test.max_points) listed.push_back(&test);
  }
  // A case is [name, name for a shell, verdict, points, messages, evidence]. Messages say most in
  // the least room, so all of them come before any evidence.
  std::vector<std::vector<std::string>> cases;
  for (const CaseResult* test : listed) {
    std::vector<std::string>& fields = cases.emplace_back();
    for (const std::string& label :
         {test->name, shell_quoted(test->name),
          std::string{verdict_letter(test->verdict.value_or(Verdict::JE))}, points_of(*test)}) {
      fields.push_back(std::to_string(text(label, Account::none)));
    }
    const std::string messages = test->failed() ? messages_of(*test) : "";
    fields.push_back(messages.empty()     ? no_value
                     : own_spent_ < limit ? std::to_string(text(messages, Account::own))
                                          : value_left_out);
  }
  std::vector<std::string> written;
  for (std::size_t i = 0; i < listed.size(); ++i) {
    const CaseResult& test = *listed[i];
    cases[i].push_back(!test.failed() || !test.evidence ? no_value
                       : own_spent_ < limit             ? std::to_string(evidence(*test.evidence))
                                                        : value_left_out);
    written.push_back(array_of(cases[i]));
  }
  return fmt::format(
      "<script type=\"application/json\" class=\"case-list\" data-first=\"{}\">\n"
      "{{\"origin\":{},\"cases\":{},\"values\":{}}}\n</script>\n",
      first,
      json_for_script({{"prefix", origin.prefix},
                       {"command", origin.command},
                       {"preparation", origin.preparation},
                       {"has_visualizer", origin.has_visualizer}}),
      array_of(written), array_of(std::exchange(unwritten_, {})));
}

}  // namespace judge
