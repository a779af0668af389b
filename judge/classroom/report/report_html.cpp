#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "base/text_file.hpp"
#include "classroom/report/class_report.hpp"
#include "classroom/report/remarks.hpp"
#include "classroom/report/student_views.hpp"
#include "classroom/similarity/similarity.hpp"
#include "render/html/page.hpp"
#include "render/html/result_views.hpp"

namespace judge {
namespace {

constexpr std::string_view class_report_body =
#include "classroom/report/embedded/class_report.html.inc"
    ;
constexpr std::string_view class_report_script =
#include "classroom/report/embedded/class_report.js.inc"
    ;
constexpr std::string_view student_details_template =
#include "classroom/report/embedded/student_details.html.inc"
    ;

Json sources_view(const Work& work) {
  std::uint64_t bytes_left = kib(96).count;
  Json files = Json::array();
  for (const std::string& name : work.files) {
    if (bytes_left == 0) break;
    const Fd file = Fd::open(work.folder / name);
    const std::string text = file.read({bytes_left});
    bytes_left -= std::min(bytes_left, text.size() + 256);
    if (text.find('\0') != std::string::npos) {
      files.push_back({{"binary", block_view(name, "(not text)")}, {"source", nullptr}});
      continue;
    }
    const Excerpt source{.text = replace_all(replace_all(text, byte_order_mark, ""), "\r\n", "\n"),
                         .continues = text.size() < file.size().count};
    files.push_back({{"binary", nullptr}, {"source", excerpt_view(name, source)}});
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

std::string details_element_id(std::size_t student) { return fmt::format("s{}", student); }

std::string student_details_html(const Classroom& classroom, std::size_t index,
                                 const WorkResults& results) {
  static const HtmlTemplate details(student_details_template, student_partials());
  const Student& student = classroom.students[index];
  Json works = Json::array();
  for (std::size_t i = 0; i < student.work.size(); ++i) {
    const Work& work = student.work[i];
    const bool result_tells_error = results[i].verdict == Verdict::JE;
    works.push_back(
        {{"heading", work_heading_view(classroom, student, i)},
         {"judge_error",
          result_tells_error ? Json() : block_view("What went wrong", work.judge_error)},
         {"result", work.result ? result_view(results[i]) : Json()},
         {"sources", sources_view(work)}});
  }
  return details.render({{"element_id", details_element_id(index)},
                         {"header", student_header_view(classroom, student, student.id)},
                         {"sum", mark_sum_view(classroom, student)},
                         {"notes", join(student.notes, "; ")},
                         {"works", std::move(works)}});
}

using CaseNames = std::vector<std::vector<std::string>>;

Json student_row_json(const Classroom& classroom, const CaseNames& names, std::size_t index,
                      const WorkResults& results) {
  const Student& student = classroom.students[index];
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
          {"score", student.score ? Json(*student.score) : Json()},
          {"verdict", verdict ? Json(to_string(*verdict)) : Json()},
          {"tests", test_points ? Json(*test_points) : Json()},
          {"awaits_points", mark_status_of(student) == Status::awaiting_points},
          {"is_overridden", student.override_mark.has_value()},
          {"would_pass_with", settings},
          {"late", student.is_late()},
          {"note", note_on(classroom, student)},
          {"cells", cells},
          {"details", details_element_id(index)}};
}

}  // namespace

void write_report_html(const Classroom& classroom, const TextSink& sink) {
  sink(report_start(classroom.title() + ": class report"));
  sink(class_report_body);
  const std::optional<double> test_maximum = test_maximum_of(classroom);
  Json data{{"title", classroom.title()},
            {"maximum", classroom.maximum ? Json(*classroom.maximum) : Json()},
            {"test_maximum", test_maximum ? Json(*test_maximum) : Json()},
            {"has_more_than_tests", classroom.has_more_than_tests()},
            {"remarks", remarks_on(classroom)},
            {"lists", Json::array()}};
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
  for (std::size_t i = 0; i < classroom.students.size(); ++i) {
    const WorkResults results = results_of(classroom.students[i]);
    sink(student_details_html(classroom, i, results));
    data["students"].push_back(student_row_json(classroom, names, i, results));
  }
  sink(report_end(std::move(data), class_report_script));
  sink(similar_pairs_html(classroom));
}

}  // namespace judge
