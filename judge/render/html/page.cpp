#include "render/html/page.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <unordered_map>

#include "base/text.hpp"
#include "render/html/result_views.hpp"
#include "render/html/template.hpp"

namespace judge {
namespace {

constexpr std::string_view page_style =
#include "render/html/embedded/page.css.inc"
    ;
constexpr std::string_view heat_map_style =
#include "render/html/embedded/report.css.inc"
    ;
// No file here uses another as it loads, so their order does not matter.
constexpr std::string_view shared_script =
#include "render/html/embedded/case_list.js.inc"
#include "render/html/embedded/details.js.inc"
#include "render/html/embedded/elements.js.inc"
#include "render/html/embedded/heat_map.js.inc"
#include "render/html/embedded/labels.js.inc"
#include "render/html/embedded/view.js.inc"
    ;

// output_file.cpp knows an earlier verify page by the policy and the title in its first kibibyte.
std::string page_start(std::string_view title, bool is_report) {
  static const HtmlTemplate start(
#include "render/html/embedded/page_start.html.inc"
  );
  return start.render({{"title", title},
                       {"may_run_scripts", is_report},
                       {"page_style", page_style},
                       {"report_style", is_report ? heat_map_style : ""}});
}

void make_strings_printable(Json& value) {
  if (value.is_string()) value = printable(value.get_ref<const std::string&>());
  if (!value.is_structured()) return;
  for (Json& part : value) make_strings_printable(part);
}

}  // namespace

// Without a '<', nothing in it can end the script element or open a comment there.
std::string json_for_script(Json data) {
  make_strings_printable(data);
  return replace_all(trim(json_text(data)), "<", "\\u003c");
}

std::string plain_page_start(std::string_view title) { return page_start(title, false); }

std::string report_start(std::string_view title) { return page_start(title, true); }

std::string report_end(Json data, std::string_view script) {
  return fmt::format("{}<script>\n{}</script>\n", report_data(std::move(data)),
                     report_script(script));
}

std::string report_style() { return fmt::format("{}{}", page_style, heat_map_style); }

std::string report_data(Json data) {
  return fmt::format("<script type=\"application/json\" id=\"data\">\n{}\n</script>\n",
                     json_for_script(std::move(data)));
}

std::string report_script(std::string_view script) {
  return fmt::format(
      "\"use strict\";\nconst data = JSON.parse(document.getElementById(\"data\").text);\n{}{}",
      shared_script, script);
}

std::string heat_map_row(const std::vector<std::string>& case_names,
                         const SubmissionResult& result) {
  std::unordered_map<std::string_view, char> letters;
  for (const CaseResult& test : result.cases) {
    if (test.verdict) letters[test.name] = verdict_letter(*test.verdict);
  }
  const char otherwise = result.verdict == Verdict::CE ? 'C' : '-';
  std::string row;
  for (const std::string& name : case_names) row += letters.emplace(name, otherwise).first->second;
  return row;
}

}  // namespace judge
