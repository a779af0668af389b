#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "base/text_file.hpp"
#include "classroom/report/class_report.hpp"
#include "render/html/page.hpp"

namespace judge {
namespace {

constexpr std::string_view class_report_body =
#include "classroom/report/embedded/class_report.html.inc"
    ;
constexpr std::string_view class_report_script =
#include "classroom/report/embedded/class_report.js.inc"
    ;

std::string sources_html(const Work& work) {
  std::uint64_t room = kib(96).count;
  std::string markup;
  for (const std::string& name : work.files) {
    if (room == 0)
      return markup + "<p class=\"soft\">The rest is left out; --sources has it all.</p>";
    const Fd file = Fd::open(work.folder / name);
    const std::string text = file.read({room});
    room -= std::min(room, text.size() + 256);
    const bool is_binary = text.find('\0') != std::string::npos;
    markup +=
        is_binary
            ? block_html(name, "(not text)")
            : excerpt_html(
                  name, {.text = replace_all(replace_all(text, byte_order_mark, ""), "\r\n", "\n"),
                         .continues = text.size() < file.size().count});
  }
  return markup;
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

std::string work_details_html(const Work& work, const SubmissionResult& result) {
  const std::string error =
      result.verdict == Verdict::JE ? "" : block_html("What went wrong", work.judge_error);
  return error + (work.result ? result_html(result) + "<h3>Source</h3>" : "") + sources_html(work);
}

std::string student_template_html(const Classroom& classroom, std::size_t index,
                                  const WorkResults& results) {
  const Student& student = classroom.students[index];
  std::string markup = fmt::format("<template id=\"s{}\">", index) +
                       student_header_html(classroom, student, student.id);
  if (!student.notes.empty()) {
    markup += "<p class=\"soft\">Note: " + escape_html(join(student.notes, "; ")) + ".</p>";
  }
  for (std::size_t i = 0; i < student.work.size(); ++i) {
    markup += "<section>" + work_heading_html(classroom, student, i) +
              work_details_html(student.work[i], results[i]) + "</section>";
  }
  return markup + "</template>\n";
}

using CaseNames = std::vector<std::vector<std::string>>;

Json heat_row_json(const Classroom& classroom, const CaseNames& names, std::size_t index,
                   const WorkResults& results) {
  const Student& student = classroom.students[index];
  std::string cells;
  for (std::size_t i = 0; i < student.work.size(); ++i) {
    cells += heat_letters(names[i], results[i]);
  }
  const std::optional<Verdict> verdict = verdict_of(student);
  return {{"id", printable(student.id)},
          {"name", printable(student.full_name.value_or(student.name))},
          {"score", student.score ? Json(*student.score) : Json()},
          {"verdict", verdict ? Json(to_string(*verdict)) : Json()},
          {"late", student.late},
          {"note", printable(note_on(classroom, student))},
          {"cells", cells},
          {"details", fmt::format("s{}", index)}};
}

}  // namespace

void write_report_html(const Classroom& classroom, const TextSink& sink) {
  sink(report_start(classroom.title() + ": class report"));
  sink(class_report_body);
  Json data{{"title", printable(classroom.title())},
            {"maximum", classroom.maximum ? Json(*classroom.maximum) : Json()},
            {"lists", Json::array()}};
  for (const auto& [heading, people] : gradebook_lists(classroom)) {
    data["lists"].push_back(Json::array({heading, people}));
  }
  CaseNames names(classroom.problems.size());
  for (std::size_t i = 0; i < names.size(); ++i) {
    for (const TestCase& test : classroom.problems[i].cases) {
      names[i].push_back(test.name);
      data["cases"].push_back(printable(classroom.qualified(i, test.name)));
    }
  }
  for (std::size_t i = 0; i < classroom.students.size(); ++i) {
    const WorkResults results = results_of(classroom.students[i]);
    sink(student_template_html(classroom, i, results));
    data["students"].push_back(heat_row_json(classroom, names, i, results));
  }
  sink(report_end(data, class_report_script));
}

}  // namespace judge
