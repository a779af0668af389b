#include "render/html/page.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "base/text.hpp"
#include "render/picture.hpp"

namespace judge {
namespace {

constexpr std::string_view page_style =
#include "render/html/embedded/page.css.inc"
    ;
constexpr std::string_view report_style =
#include "render/html/embedded/report.css.inc"
    ;
constexpr std::string_view heat_map_script =
#include "render/html/embedded/heat_map.js.inc"
    ;

std::string page_start(std::string_view title, std::string_view more_style,
                       std::string_view more_policy) {
  return fmt::format(
      "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
      "<meta http-equiv=\"Content-Security-Policy\" "
      "content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'{}\">\n"
      "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
      "<title>{}</title>\n<style>\n{}{}</style>\n<body>\n",
      more_policy, escape_html(title), page_style, more_style);
}

char heat_letter(Verdict verdict) { return to_string(verdict).front(); }

std::string failures_html(const std::vector<CaseResult>& cases) {
  constexpr std::size_t most_listed = 12;
  std::string first;
  std::string rows;
  std::size_t count = 0;
  for (const CaseResult& test : cases) {
    if (!test.failed() || ++count > most_listed) continue;
    const std::string name = escape_html(test.name);
    if (count == 1) {
      first = fmt::format("<h3>First failure: {} {}</h3>\n<p>{}</p>\n{}", name,
                          badge_html(*test.verdict), escape_html(test.message),
                          test.evidence ? evidence_html(*test.evidence) : "");
    } else {
      rows += fmt::format("<tr><td>{}<td>{}<td>{}", name, badge_html(*test.verdict),
                          escape_html(shorten(test.message, 200)));
    }
  }
  if (count > most_listed)
    rows += fmt::format("<tr><td colspan=\"3\">and {} more", count - most_listed);
  return rows.empty() ? first : first + "<h3>Other failures</h3><table>" + rows + "</table>\n";
}

}  // namespace

std::string escape_html(std::string_view bytes) {
  std::string markup;
  for (const char c : printable(bytes)) {
    if (c == '<') {
      markup += "&lt;";
    } else if (c == '>') {
      markup += "&gt;";
    } else if (c == '&') {
      markup += "&amp;";
    } else if (c == '"') {
      markup += "&quot;";
    } else {
      markup += c;
    }
  }
  return markup;
}

std::string plain_page(std::string_view title, std::string_view body_markup) {
  return fmt::format("{}<main class=\"narrow\">\n{}</main>\n", page_start(title, "", ""),
                     body_markup);
}

std::string report_start(std::string_view title) {
  return page_start(title, report_style, "; script-src 'unsafe-inline'");
}

std::string report_end(const Json& data, std::string_view script) {
  return fmt::format("<script>\n\"use strict\";\nconst data = {};\n{}{}</script>\n",
                     replace_all(trim(json_text(data)), "<", "\\u003c"), heat_map_script, script);
}

std::string heat_letters(const std::vector<std::string>& case_names,
                         const SubmissionResult& result) {
  std::unordered_map<std::string_view, char> letters;
  for (const CaseResult& test : result.cases) {
    if (test.verdict) letters[test.name] = heat_letter(*test.verdict);
  }
  const char otherwise = result.verdict == Verdict::CE ? 'C' : '-';
  std::string row;
  for (const std::string& name : case_names) row += letters.emplace(name, otherwise).first->second;
  return row;
}

std::string badge_html(Verdict verdict) {
  return fmt::format("<span class=\"badge v{}\">{}</span>", heat_letter(verdict),
                     describe(verdict));
}

std::string block_html(std::string_view heading, std::string_view text) {
  if (trim(text).empty()) return "";
  return fmt::format(
      "<figure><figcaption>{}</figcaption><div class=\"code\" tabindex=\"0\">"
      "<pre>\n{}</pre></div></figure>\n",
      escape_html(heading), escape_html(text));
}

std::string excerpt_html(std::string_view heading, const Excerpt& excerpt) {
  std::string_view text = excerpt.text;
  if (text.ends_with('\n') && excerpt.mark != text.size()) text.remove_suffix(1);
  const std::size_t start = std::min(excerpt.mark.value_or(text.size()), text.size());
  const std::string_view marked = text.substr(start, excerpt.mark ? excerpt.mark_length : 0);
  std::string body = escape_html(text.substr(0, start));
  if (excerpt.mark) body += "<mark>" + escape_html(marked) + "</mark>";
  body += escape_html(text.substr(start + marked.size()));
  if (text.empty()) body += "<i>nothing</i>";

  std::string numbers;
  const std::size_t lines = std::ranges::count(text, '\n') + 1;
  for (std::size_t i = 0; i < lines; ++i) numbers += fmt::format("\n{}", excerpt.first_line + i);
  if (excerpt.continues) numbers += "\n&vellip;";
  // A parser drops the newline that follows <pre>, so one is always there to be dropped.
  return fmt::format(
      "<figure><figcaption>{}</figcaption><div class=\"code\" tabindex=\"0\">"
      "<pre aria-hidden=\"true\">{}</pre><pre>\n{}</pre></div></figure>\n",
      escape_html(heading), numbers, body);
}

std::string evidence_html(const Evidence& evidence) {
  std::string panes = excerpt_html("Input", evidence.input);
  if (evidence.transcript.empty()) {
    panes += excerpt_html("Expected", evidence.expected) + excerpt_html("Output", evidence.actual);
  }
  return "<div class=\"panes\">" + panes + block_html("Exchange", evidence.transcript) +
         "</div>\n" + (evidence.picture ? picture_html(*evidence.picture) : "") +
         block_html("Standard error", evidence.errors);
}

std::string result_html(const SubmissionResult& result) {
  return block_html("What went wrong", result.verdict == Verdict::JE ? result.message : "") +
         block_html("Compiler messages", result.diagnostics) + groups_html(result.groups) +
         failures_html(result.cases);
}

std::string groups_html(const std::vector<GroupResult>& groups) {
  std::string rows;
  for (const GroupResult& group : groups) {
    rows += fmt::format("<tr><td>{}<td>{}<td>{:g}{}", escape_html(group.name),
                        badge_html(group.verdict), group.score,
                        group.max_score ? fmt::format(" / {:g}", *group.max_score) : "");
  }
  return rows.empty() ? "" : "<table><tr><th>Group<th>Verdict<th>Score" + rows + "</table>\n";
}

}  // namespace judge
