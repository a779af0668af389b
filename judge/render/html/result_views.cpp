#include "render/html/result_views.hpp"

#include <fmt/format.h>
#include <openssl/evp.h>

#include <algorithm>
#include <iterator>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "base/text_file.hpp"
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
constexpr std::string_view source_partial =
#include "render/html/embedded/source.html.inc"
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

Json blocks_view(const std::vector<NamedExcerpt>& parts) {
  Json blocks = Json::array();
  for (const auto& [heading, content] : parts) blocks.push_back(block_view(heading, content.text));
  return blocks;
}

}  // namespace

Partials result_partials(Partials own) {
  own.insert({{"badge", badge_partial},
              {"block", block_partial},
              {"excerpt", excerpt_partial},
              {"source", source_partial},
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

MarkedText marked_text_of(const Excerpt& excerpt) {
  std::string_view text = excerpt.text;
  if (text.ends_with('\n') && excerpt.mark != text.size()) text.remove_suffix(1);
  const std::size_t start = std::min(excerpt.mark.value_or(text.size()), text.size());
  const std::string_view marked = text.substr(start, excerpt.mark ? excerpt.mark_length : 0);
  // Beside a lone value, the line's number would look like part of it.
  const bool is_one_line =
      excerpt.first_line == 1 && !excerpt.continues && text.find('\n') == text.npos;
  return {text.substr(0, start), marked, text.substr(start + marked.size()), !is_one_line};
}

Json excerpt_view(std::string_view heading, const Excerpt& excerpt) {
  const auto [before, marked, after, has_line_numbers] = marked_text_of(excerpt);
  const std::string text = fmt::format("{}{}{}", before, marked, after);
  return {{"heading", heading},
          {"line_numbers", has_line_numbers ? line_numbers(text, excerpt.first_line) : ""},
          {"continues", excerpt.continues},
          {"before", before},
          {"has_mark", excerpt.mark.has_value()},
          {"marked", marked},
          {"after", after},
          {"is_empty", text.empty()}};
}

Json source_view(std::string_view name, std::string_view content, bool continues) {
  if (content.find('\0') != std::string_view::npos)
    return {{"binary", block_view(name, "(not text)")}, {"text", nullptr}};
  const Excerpt text{.text = replace_all(replace_all(content, byte_order_mark, ""), "\r\n", "\n"),
                     .continues = continues};
  return {{"binary", nullptr}, {"text", excerpt_view(name, text)}};
}

std::string data_url(std::string_view media_type, std::string_view bytes) {
  return fmt::format("data:{};base64,{}", media_type, base64(bytes));
}

std::string picture_address(const Picture& picture) {
  if (picture.image.empty()) return "";
  return data_url(picture.media_type, picture.image);
}

Json picture_view(const Picture& picture) {
  if (picture.image.empty()) return {};
  return {{"address", picture_address(picture)}};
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

Json result_view(const SubmissionResult& result, std::size_t case_list) {
  return {{"judge_error",
           result.verdict == Verdict::JE ? block_view("What went wrong", result.message) : Json()},
          {"diagnostics", block_view("Compiler messages", result.diagnostics)},
          {"groups", groups_view(result.groups)},
          {"case_list", case_list}};
}

}  // namespace judge
