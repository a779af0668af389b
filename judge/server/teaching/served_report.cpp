// The class report of `grade`. Its style and script are assets, so it needs no laxer policy.
#include <nlohmann/json.hpp>

#include "base/hash.hpp"
#include "base/version.hpp"
#include "classroom/report/class_report.hpp"
#include "server/teaching/marked_class.hpp"
#include "server/teaching/teacher_pages.hpp"
#include "server/teaching/teaching.hpp"
#include "server/web/responses.hpp"

namespace judge::server {
namespace {

constexpr std::string_view teaching_style =
#include "server/teaching/embedded/teaching.css.inc"
    ;
constexpr std::string_view report_bar_style =
#include "server/teaching/embedded/report_bar.css.inc"
    ;
constexpr std::string_view report_bar_script =
#include "server/teaching/embedded/report_bar.js.inc"
    ;

// News of the class may be of another problem, or of an attempt that does not count.
std::string stamp_of(const Visit& visit, std::span<const Standing> standings) {
  Key key("report stamp 1");
  key.add("problem", visit.open_problem().digest());
  for (const Standing& standing : standings) {
    key.add("adjustment", record_of(standing.adjustment));
    for (const auto& attempt : {standing.counted, standing.unsettled}) {
      key.add("attempt", attempt
                             ? fmt::format("{} {} {} {} {}", attempt->id, attempt->is_queued,
                                           attempt->verdict ? to_string(*attempt->verdict) : "",
                                           mark_text(attempt->test_points), attempt->problem_digest)
                             : "");
    }
  }
  return key.digest();
}

}  // namespace

std::map<std::string, std::string> teaching_assets() {
  return {{"teaching.css", std::string(teaching_style)},
          {"report.css", class_report_style().append(report_bar_style)},
          {"report.js", class_report_script().append(report_bar_script)}};
}

http::Response class_report(const Visit& visit) {
  static const HtmlTemplate start(
#include "server/teaching/embedded/report_start.html.inc"
  );
  const std::vector<Standing> standings = standings_for(visit);
  const MarkedClass marked = marked_class(visit, standings, Similarity::sought);
  AtomicFile page(marked.folder.path() / "report.html");
  page.fd().write(render_for(visit, start,
                             {{"title", marked.classroom.title()},
                              {"release", judge_version()},
                              {"class_path", class_path(visit.problem)},
                              {"count", to_string(counting_of(visit))},
                              {"query", query_for(counting_of(visit))},
                              {"stamp", stamp_of(visit, standings)},
                              {"warnings", marked.warnings}}));
  write_report_body(marked.classroom, [&](std::string_view piece) { page.fd().write(piece); });
  page.commit();
  return {.media_type = "text/html; charset=utf-8",
          .file = std::make_shared<Fd>(Fd::open(marked.folder.path() / "report.html"))};
}

http::Response report_stamp(const Visit& visit) {
  return {200, "application/json",
          json_text({{"version", std::to_string(visit.version)},
                     {"stamp", stamp_of(visit, standings_for(visit))}})};
}

}  // namespace judge::server
