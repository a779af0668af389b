#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "classroom/report/class_report.hpp"
#include "classroom/report/remarks.hpp"
#include "classroom/report/student_views.hpp"
#include "classroom/similarity/similarity.hpp"
#include "render/html/case_lists.hpp"
#include "render/html/page.hpp"
#include "render/html/result_views.hpp"

namespace judge {
namespace {

constexpr std::string_view class_report_body =
#include "classroom/report/embedded/class_report.html.inc"
    ;
constexpr std::string_view own_report_script =
#include "classroom/report/embedded/class_report_search.js.inc"
// This needs the search,
#include "classroom/report/embedded/class_report.js.inc"
// and this needs both.
#include "classroom/report/embedded/class_report_overview.js.inc"
    ;
constexpr std::string_view student_details_template =
#include "classroom/report/embedded/student_details.html.inc"
#include "render/json.hpp"
    ;

Json sources_view(const Work& work) {
  std::uint64_t bytes_left = kib(96).count;
  Json files = Json::array();
  for (const std::string& name : work.files) {
    if (bytes_left == 0) break;
    const Fd file = Fd::open(work.folder / name);
    const std::string text = file.read({bytes_left});
    bytes_left -= std::min(bytes_left, text.size() + 256);
    files.push_back(source_view(name, text, text.size() < file.size().count));
  }
  const bool are_cut_short = files.size() < work.files.size();
  return {{"files", std::move(files)}, {"are_cut_short", are_cut_short}};
}

using WorkResults = std::vector<SubmissionResult>;

// One for each problem, and empty where nothing was judged.
WorkResults results_of(const Student& student) {
  WorkResults results;
  results.reserve(student.work.size());
  for (const Work& work : student.work) {
    results.push_back(work.result ? work.result->load() : SubmissionResult());
  }
  return results;
}

CaseOrigin origin_of(const Classroom& classroom, const Student& student, std::size_t problem) {
  const GradeRequest& request = classroom.request;
  const Problem& judged_on = classroom.problems[problem];
  const fs::path code =
      request.sources.value_or("code") / classroom.qualified_name(problem, student.file_name);
  std::string_view preparation =
      request.sources ? "run" : "grade again with --sources code, and run";
  const std::string download =
      fmt::format("download the submission into {}, and run", code.native());
  if (classroom.is_served) preparation = download;
  return {.prefix = classroom.qualified_name(problem, ""),
          .command =
              fmt::format("judge run {} {}{}", shell_quoted(request.problems.at(problem).native()),
                          shell_quoted(code.native()),
                          request.main ? " --main " + shell_quoted(*request.main) : ""),
          .preparation = std::string(preparation),
          .has_visualizer = judged_on.output_visualizer || judged_on.input_visualizer};
}

std::string student_details_html(const Classroom& classroom, const Student& student,
                                 std::string_view element_id, const WorkResults& results,
                                 CaseLists& lists) {
  static const HtmlTemplate details(student_details_template, student_partials());
  Json works = Json::array();
  std::string case_lists;
  for (std::size_t i = 0; i < student.work.size(); ++i) {
    const Work& work = student.work[i];
    const bool result_tells_error = results[i].verdict == Verdict::JE;
    works.push_back(
        {{"heading", work_heading_view(classroom, student, i)},
         {"judge_error",
          result_tells_error ? Json() : block_view("What went wrong", work.judge_error)},
         {"result", work.result ? result_view(results[i], lists.next()) : Json()},
         {"sources", sources_view(work)}});
    if (work.result) case_lists += lists.add(results[i], origin_of(classroom, student, i));
  }
  const std::string subtitle = student.id == student.name ? "" : student.id;
  return case_lists + details.render({{"element_id", element_id},
                                      {"header", student_header_view(classroom, student, subtitle)},
                                      {"sum", mark_sum_view(classroom, student)},
                                      {"notes", join(student.notes, "; ")},
                                      {"is_served", classroom.is_served},
                                      {"works", std::move(works)}});
}

using CaseNames = std::vector<std::vector<std::string>>;

Json student_row_json(const Classroom& classroom, const CaseNames& names, const Student& student,
                      std::string_view element_id, const WorkResults& results) {
  std::string cells;
  std::vector<std::string> settings;
  for (std::size_t i = 0; i < student.work.size(); ++i) {
    cells += heat_map_row(names[i], results[i]);
    if (!student.work[i].result) continue;
    for (const auto& [setting, count] : student.work[i].result->would_pass_with())
      settings.push_back(setting);
  }
  const std::optional<double> test_points = test_points_of(student);
  const std::optional<Verdict> verdict = verdict_of(student);
  return {{"id", student.id},
          {"name", student.full_name.value_or(student.name)},
          {"score", json_or_null(student.score)},
          {"verdict", json_or_null(verdict)},
          {"tests", json_or_null(test_points)},
          {"awaits_points",
           !student.has_no_work() && mark_status_of(student) == Status::awaiting_points},
          {"is_overridden", student.override_mark.has_value()},
          {"would_pass_with", settings},
          {"is_absent", student.origin == Origin::gradebook},
          {"late", student.is_late()},
          {"note", note_on(classroom, student)},
          {"cells", cells},
          {"details", element_id}};
}

// Those with an override are among the class's students already.
std::vector<Student> students_without_work(const Classroom& classroom) {
  std::vector<Student> absent;
  if (!classroom.gradebook) return absent;
  for (const Person& person : classroom.gradebook->handed_in_nothing) {
    if (std::ranges::count(classroom.students, person.id, &Student::id) > 0) continue;
    const Work nothing{.status = Status::missing, .why_not_judged = "nothing was handed in"};
    absent.push_back({.id = person.id,
                      .name = person.name.empty() ? person.id : person.name,
                      .origin = Origin::gradebook,
                      .work = std::vector(classroom.problems.size(), nothing)});
  }
  return absent;
}

std::size_t count_of_results(const Classroom& classroom) {
  std::size_t count = 0;
  for (const Student& student : classroom.students) {
    for (const Work& work : student.work) count += work.result ? 1 : 0;
  }
  return count;
}

}  // namespace

void write_report_body(const Classroom& classroom, const TextSink& sink) {
  sink(class_report_body);
  const std::optional<double> test_maximum = test_maximum_of(classroom);
  Json data{{"title", classroom.title()},
            {"maximum", json_or_null(classroom.maximum)},
            {"test_maximum", json_or_null(test_maximum)},
            {"has_more_than_tests", classroom.has_more_than_tests()},
            {"remarks", remarks_on(classroom)},
            {"lists", Json::array()},
            {"students", Json::array()}};
  for (const auto& [heading, people] : gradebook_lists(classroom)) {
    data["lists"].push_back(Json::array({heading, people}));
  }
  CaseNames names(classroom.problems.size());
  for (std::size_t i = 0; i < names.size(); ++i) {
    for (const TestCase& test : classroom.problems[i].cases) {
      names[i].push_back(test.name);
      data["cases"].push_back(classroom.qualified_name(i, test.name));
    }
  }
  CaseLists lists(count_of_results(classroom));
  const auto add = [&](const Student& student) {
    const std::string element_id = fmt::format("s{}", data["students"].size());
    const WorkResults results = results_of(student);
    sink(student_details_html(classroom, student, element_id, results, lists));
    data["students"].push_back(student_row_json(classroom, names, student, element_id, results));
  };
  std::ranges::for_each(classroom.students, add);
  std::ranges::for_each(students_without_work(classroom), add);
  sink(report_data(std::move(data)));
  sink(similar_pairs_html(classroom));
}

std::string class_report_style() { return report_style().append(similar_pairs_style()); }

std::string class_report_script() {
  return report_script(own_report_script).append(similar_pairs_script());
}

void write_report_html(const Classroom& classroom, const TextSink& sink) {
  sink(report_start(classroom.title() + ": class report"));
  sink(fmt::format("<style>\n{}</style>\n", similar_pairs_style()));
  write_report_body(classroom, sink);
  sink(fmt::format("<script>\n{}</script>\n", class_report_script()));
}

}  // namespace judge
