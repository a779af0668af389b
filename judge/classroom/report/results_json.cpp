#include <fmt/chrono.h>

#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "classroom/report/class_report.hpp"
#include "classroom/report/feedback_zip.hpp"
#include "classroom/report/remarks.hpp"
#include "classroom/similarity/similarity.hpp"
#include "render/json.hpp"

namespace judge {
namespace {

void add_sum(Json& json, const Problem& problem, const Work& work) {
  const auto rounded = [](const std::optional<double>& points) {
    return points ? Json(to_hundredths(*points)) : Json();
  };
  json["test_points"] = rounded(work.test_points);
  json["max_test_points"] = rounded(test_maximum_of(problem));
  const std::span<const ManualItem> items = manual_items_of(problem);
  for (std::size_t i = 0; i < items.size(); ++i) {
    json["by_hand"].push_back({{"heading", items[i].heading},
                               {"points", json_or_null(work.points_by_hand(i))},
                               {"max_points", items[i].points}});
  }
  if (!due_date_of(problem)) return;
  json["days_late"] = work.days_late;
  json["penalty"] = to_hundredths(work.penalty);
}

Json work_json(const Classroom& classroom, const Student& student, std::size_t problem) {
  const Work& work = student.work[problem];
  const SubmissionResult result =
      work.result ? work.result->load() : SubmissionResult{.message = work.why_not_judged};
  Json json = json_of(result);
  for (std::size_t i = 0; i < result.cases.size(); ++i) {
    const std::string& setting = result.cases[i].would_pass_with;
    if (!setting.empty()) json["cases"][i]["would_pass_with"] = setting;
  }
  add_sum(json, classroom.problems[problem], work);
  json["verdict"] = json_or_null(work.verdict());
  if (work.status == Status::judge_error) json["message"] = work.judge_error;
  json["score"] = json_or_null(work.mark);
  json["max_score"] = json_or_null(classroom.maxima[problem]);
  json["status"] = to_string(work.status);
  json["files"] = work.files;
  return json;
}

// With several problems, the student's own fields sum them up.
Json combined_json(const Classroom& classroom, const Student& student) {
  const std::optional<Verdict> verdict = verdict_of(student);
  Json json{{"verdict", json_or_null(verdict)},
            {"max_score", json_or_null(classroom.maximum)},
            {"message", note_on(classroom, student)}};
  Json cases = Json::array();
  for (std::size_t problem = 0; problem < student.work.size(); ++problem) {
    Json work = work_json(classroom, student, problem);
    for (Json& test : work["cases"]) {
      test["name"] = classroom.qualified_name(problem, test["name"].get<std::string>());
      cases.push_back(std::move(test));
    }
    work.erase("cases");
    work["name"] = classroom.problems[problem].name;
    json["problems"].push_back(std::move(work));
  }
  json["cases"] = std::move(cases);
  return json;
}

Json student_json(const Classroom& classroom, const Student& student) {
  Json json{{"id", student.id},
            {"name", student.name},
            {"late", student.is_late()},
            {"note", note_on(classroom, student)},
            {"feedback", feedback_page_name(student)}};
  Json rest = student.work.size() == 1 ? work_json(classroom, student, 0)
                                       : combined_json(classroom, student);
  for (const auto& field : rest.items()) json[field.key()] = std::move(field.value());
  json["score"] = json_or_null(student.score);
  json["status"] = to_string(mark_status_of(student));
  if (student.handed_in_at)
    json["handed_in_at"] = fmt::format("{:%F %T}", fmt::gmtime(std::time_t{*student.handed_in_at}));
  if (student.override_mark) json["override"] = *student.override_mark;
  if (student.extension_days > 0) json["extension_days"] = student.extension_days;
  if (!student.comment.empty()) json["comment"] = student.comment;
  return json;
}

Json people_json(const std::vector<Person>& people) {
  Json list = Json::array();
  for (const Person& person : people) {
    list.push_back({{"id", person.id}, {"name", person.name}});
    if (!person.reason.empty()) list.back()["reason"] = person.reason;
  }
  return list;
}

}  // namespace

void write_results_json(const Classroom& classroom, const TextSink& sink) {
  Json json{{"format", 1},
            {"layout", lowercase(to_string(classroom.layout))},
            {"max_score", json_or_null(classroom.maximum)}};
  for (std::size_t i = 0; i < classroom.problems.size(); ++i) {
    const Problem& problem = classroom.problems[i];
    json["problems"].push_back({{"name", problem.name},
                                {"title", problem.title},
                                {"max_score", json_or_null(classroom.maxima[i])}});
  }
  json["changes"] = Json::array();
  for (const MarkChange& change : classroom.changes) {
    const Student& student = classroom.students[change.student];
    json["changes"].push_back({{"id", student.id},
                               {"new", change.is_new},
                               {"before", json_or_null(change.before)},
                               {"after", json_or_null(student.score)}});
  }
  json["remarks"] = remarks_on(classroom);
  json["similar"] = similar_pairs_json(classroom);
  for (const SettingEffect& effect : setting_effects_in(classroom)) {
    json["would_pass_with"].push_back({{"problem", classroom.problems[effect.problem].name},
                                       {"setting", effect.setting},
                                       {"tests", effect.tests},
                                       {"students", effect.students},
                                       {"would_pass_all", effect.would_pass_all}});
  }
  if (const auto& folder = classroom.earlier.kept_in) {
    json["earlier_run"] = folder->lexically_relative(classroom.request.out).native();
  }
  if (const auto& book = classroom.gradebook) {
    json["gradebook"] = {{"column", book->column},
                         {"max_score", json_or_null(book->maximum)},
                         {"handed_in_nothing", people_json(book->handed_in_nothing)},
                         {"not_listed", people_json(book->not_listed)},
                         {"not_matched", people_json(book->not_matched)},
                         {"excused", people_json(book->excused)}};
  }
  const std::string head = json_text(json);
  sink(head.substr(0, head.rfind('}')) + ",\"students\":[\n");
  for (const Student& student : classroom.students) {
    const bool is_first = &student == &classroom.students.front();
    sink((is_first ? "" : ",") + json_text(student_json(classroom, student)));
  }
  sink("]}\n");
}

}  // namespace judge
