#include "classroom/report/remarks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "classroom/output_folder.hpp"

namespace judge {
namespace {

std::string remark_on_points_by_hand(const Classroom& classroom, const fs::path& out) {
  std::size_t count = 0;
  std::vector<std::string> headings;
  for (const Student& student : classroom.students) {
    if (mark_status_of(student) != Status::awaiting_points) continue;
    ++count;
    for (const std::string& heading : awaited_headings(classroom, student)) {
      if (std::ranges::count(headings, heading) == 0) headings.push_back(heading);
    }
  }
  if (count == 0) return "";
  return fmt::format("No mark yet for {}: give their points for {} {}", count_of(count, "student"),
                     join(headings, ", "),
                     classroom.is_served
                         ? "from the class page"
                         : "in " + adjustments_file(out).native() + ", and grade again");
}

std::string remark_on_lateness(const Classroom& classroom) {
  const bool has_cost = std::ranges::any_of(classroom.problems, [](const Problem& problem) {
    return due_date_of(problem).value_or(DueDate()).cost_per_day > 0;
  });
  if (!has_cost) return "";
  if (classroom.layout == Layout::canvas) {
    const std::size_t late = std::ranges::count(classroom.students, true, &Student::late);
    if (late == 0) return "";
    return fmt::format(
        "Canvas flags {} as late but gives no times, so no penalty was taken; set the late policy "
        "and any extensions in Canvas",
        count_of(late, "student"));
  }
  std::vector<std::string> untimed;
  for (const Student& student : classroom.students) {
    if (!student.handed_in_at && !student.override_mark)
      untimed.push_back(label_of(student.name, student.id));
  }
  if (untimed.empty()) return "";
  const bool is_some = std::ranges::any_of(
      classroom.students, [](const Student& student) { return student.handed_in_at.has_value(); });
  const bool needs_worksheet = classroom.layout == Layout::moodle && !classroom.request.gradebook;
  std::string_view why = "the time of handing in cannot be read";
  if (classroom.layout == Layout::plain) why = "these submissions have no times of handing in";
  if (needs_worksheet) why = "Moodle's times are in its grading worksheet; give it as --gradebook";
  return fmt::format("No late penalty was taken{}, since {}",
                     is_some ? " from " + shorten(join(untimed, ", "), 300) : "", why);
}

std::string remark_on_setting(const Classroom& classroom, const SettingEffect& effect) {
  return fmt::format(
      "Only {} fail {} of {} ({}): they would pass with \"{}\"{}, and {} would then "
      "pass every test",
      effect.setting.starts_with("tolerance") ? "the last digits" : "prompts or wording",
      count_of(effect.tests, "test"), count_of(effect.students.size(), "student"),
      shorten(join(effect.students, ", "), 100), effect.setting,
      classroom.problems.size() > 1 ? " in " + classroom.problems[effect.problem].name : "",
      effect.would_pass_all.empty() ? "nobody" : std::to_string(effect.would_pass_all.size()));
}

}  // namespace

std::vector<SettingEffect> setting_effects_in(const Classroom& classroom) {
  std::vector<SettingEffect> effects;
  for (std::size_t problem = 0; problem < classroom.problems.size(); ++problem) {
    std::map<std::string, SettingEffect> by_setting;
    for (const Student& student : classroom.students) {
      const std::optional<SavedResult>& result = student.work[problem].result;
      if (!result) continue;
      for (const auto& [setting, tests] : result->would_pass_with()) {
        SettingEffect& effect = by_setting.try_emplace(setting, problem, setting).first->second;
        effect.tests += tests;
        effect.students.push_back(student.id);
        if (tests == result->cases_failed()) effect.would_pass_all.push_back(student.id);
      }
    }
    for (auto& [setting, effect] : by_setting) effects.push_back(std::move(effect));
  }
  return effects;
}

std::vector<std::string> remarks_on(const Classroom& classroom, const fs::path& out) {
  std::vector remarks{remark_on_points_by_hand(classroom, out), remark_on_lateness(classroom)};
  std::erase(remarks, "");
  for (const SettingEffect& effect : setting_effects_in(classroom)) {
    remarks.push_back(remark_on_setting(classroom, effect));
  }
  return remarks;
}

std::vector<std::string> awaited_headings(const Classroom& classroom, const Student& student) {
  std::vector<std::string> headings;
  for (std::size_t problem = 0; problem < student.work.size(); ++problem) {
    const Work& work = student.work[problem];
    if (student.override_mark || work.status != Status::graded) continue;
    const std::span<const ManualItem> items = manual_items_of(classroom.problems[problem]);
    for (std::size_t i = 0; i < items.size(); ++i) {
      if (work.points_by_hand(i) || items[i].points == 0) continue;
      headings.push_back(classroom.qualified_name(problem, items[i].heading));
    }
  }
  return headings;
}

}  // namespace judge
