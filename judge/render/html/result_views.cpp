#include "render/html/result_views.hpp"

#include <fmt/format.h>
#include <openssl/evp.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "render/evidence_parts.hpp"
#include "render/points.hpp"

namespace judge {
namespace {

constexpr std::string_view badge_partial =
#include "render/html/embedded/badge.html.inc"
    ;
constexpr std::string_view block_partial =
#include "render/html/embedded/block.html.inc"
    ;
constexpr std::string_view excerpt_partial =
#include "render/html/embedded/excerpt.html.inc"
    ;
constexpr std::string_view picture_partial =
#include "render/html/embedded/picture.html.inc"
    ;
constexpr std::string_view evidence_partial =
#include "render/html/embedded/evidence.html.inc"
    ;
constexpr std::string_view case_partial =
#include "render/html/embedded/case.html.inc"
    ;
constexpr std::string_view tests_partial =
#include "render/html/embedded/tests.html.inc"
    ;
constexpr std::string_view groups_partial =
#include "render/html/embedded/groups.html.inc"
    ;
constexpr std::string_view result_partial =
#include "render/html/embedded/result.html.inc"
    ;

std::string base64(std::string_view bytes) {
  std::string encoded(bytes.size() / 3 * 4 + 5, '\0');
  encoded.resize(EVP_EncodeBlock(reinterpret_cast<unsigned char*>(encoded.data()),
                                 reinterpret_cast<const unsigned char*>(bytes.data()),
                                 static_cast<int>(bytes.size())));
  return encoded;
}

std::string line_numbers(std::string_view text, std::size_t first) {
  std::string numbers = std::to_string(first);
  for (auto more = std::ranges::count(text, '\n'); more > 0; --more) {
    fmt::format_to(std::back_inserter(numbers), "\n{}", ++first);
  }
  return numbers;
}

Json failures_view(const std::vector<CaseResult>& cases) {
  constexpr std::size_t most_listed = 12;
  Json first;
  Json others = Json::array();
  std::size_t count = 0;
  for (const CaseResult& test : cases) {
    if (!test.failed() || ++count > most_listed) continue;
    if (count == 1) {
      first = {{"name", test.name},
               {"badge", badge_view(*test.verdict)},
               {"message", test.message},
               {"evidence", test.evidence ? evidence_view(*test.evidence) : Json()}};
    } else {
      others.push_back({{"name", test.name},
                        {"badge", badge_view(*test.verdict)},
                        {"message", shorten(test.message, 200)}});
    }
  }
  if (count == 0) return {};
  return {{"first", std::move(first)},
          {"has_others", count > 1},
          {"others", std::move(others)},
          {"unlisted", count > most_listed ? Json(count - most_listed) : Json()}};
}

Json blocks_view(const std::vector<NamedExcerpt>& parts) {
  Json blocks = Json::array();
  for (const auto& [heading, content] : parts) blocks.push_back(block_view(heading, content.text));
  return blocks;
}

TestRow jury_row(const CaseResult& test) {
  std::string remark = test.failed() && !test.evidence ? shorten(test.message, 200) : "";
  if (test.failed() && !test.would_pass_with.empty())
    remark += fmt::format(" (would pass with {})", test.would_pass_with);
  return {test.name, test.verdict.value_or(Verdict::JE), test.points, *test.max_points, remark};
}

}  // namespace

Partials result_partials(Partials own) {
  own.insert({{"badge", badge_partial},
              {"block", block_partial},
              {"excerpt", excerpt_partial},
              {"picture", picture_partial},
              {"evidence", evidence_partial},
              {"case", case_partial},
              {"tests", tests_partial},
              {"groups", groups_partial},
              {"result", result_partial}});
  return own;
}

char verdict_letter(Verdict verdict) { return to_string(verdict).front(); }

Json badge_view(Verdict verdict) {
  return {{"letter", std::string{verdict_letter(verdict)}}, {"verdict", describe(verdict)}};
}

Json block_view(std::string_view heading, std::string_view text) {
  if (trim(text).empty()) return {};
  return {{"heading", heading}, {"text", text}};
}

Json excerpt_view(std::string_view heading, const Excerpt& excerpt) {
  std::string_view text = excerpt.text;
  if (text.ends_with('\n') && excerpt.mark != text.size()) text.remove_suffix(1);
  const std::size_t start = std::min(excerpt.mark.value_or(text.size()), text.size());
  const std::string_view marked = text.substr(start, excerpt.mark ? excerpt.mark_length : 0);
  // Beside a lone value, the line's number would look like part of it.
  const bool is_one_line =
      excerpt.first_line == 1 && !excerpt.continues && text.find('\n') == text.npos;
  return {{"heading", heading},
          {"line_numbers", is_one_line ? "" : line_numbers(text, excerpt.first_line)},
          {"continues", excerpt.continues},
          {"before", text.substr(0, start)},
          {"has_mark", excerpt.mark.has_value()},
          {"marked", marked},
          {"after", text.substr(start + marked.size())},
          {"is_empty", text.empty()}};
}

Json picture_view(const Picture& picture) {
  if (picture.image.empty()) return {};
  return {{"media_type", picture.media_type}, {"base64", base64(picture.image)}};
}

Json evidence_view(const Evidence& evidence) {
  const EvidenceParts parts = parts_of(evidence);
  Json rows = Json::array();
  for (const std::vector<NamedExcerpt>& row : parts.rows) {
    Json excerpts = Json::array();
    for (const auto& [heading, content] : row) excerpts.push_back(excerpt_view(heading, content));
    rows.push_back({{"excerpts", std::move(excerpts)}});
  }
  return {{"opening", blocks_view(parts.opening)},
          {"rows", std::move(rows)},
          {"picture", evidence.picture ? picture_view(*evidence.picture) : Json()},
          {"closing", blocks_view(parts.closing)}};
}

Json case_view(const CaseResult& test) {
  std::vector messages{test.message, test.team_message};
  std::erase(messages, "");
  return {{"name", test.name},
          {"badge", badge_view(test.verdict.value_or(Verdict::JE))},
          {"messages", messages},
          {"evidence", test.evidence ? evidence_view(*test.evidence) : Json()}};
}

Json tests_view(const std::vector<TestRow>& rows) {
  Json view;
  for (const TestRow& row : rows) {
    view["rows"].push_back({{"name", row.name},
                            {"badge", badge_view(row.verdict)},
                            {"points", row.points ? points_figure(*row.points) : "\u2013"},
                            {"max_points", points_figure(row.max_points)},
                            {"remark", row.remark}});
  }
  return view;
}

Json groups_view(const std::vector<GroupResult>& groups) {
  Json view;
  for (const GroupResult& group : groups) {
    view["rows"].push_back(
        {{"name", group.name},
         {"badge", badge_view(group.verdict)},
         {"score", fmt::format("{:g}", group.score)},
         {"max_score", group.max_score ? fmt::format("{:g}", *group.max_score) : ""}});
  }
  return view;
}

Json result_view(const SubmissionResult& result) {
  std::vector<TestRow> rows;
  Json explained = Json::array();
  for (const CaseResult& test : result.cases) {
    if (!test.max_points) continue;
    rows.push_back(jury_row(test));
    if (test.failed() && test.evidence) explained.push_back(case_view(test));
  }
  return {{"judge_error",
           result.verdict == Verdict::JE ? block_view("What went wrong", result.message) : Json()},
          {"diagnostics", block_view("Compiler messages", result.diagnostics)},
          {"groups", groups_view(result.groups)},
          {"failures", rows.empty() ? failures_view(result.cases) : Json()},
          {"tests", tests_view(rows)},
          {"explained", std::move(explained)}};
}

}  // namespace judge
