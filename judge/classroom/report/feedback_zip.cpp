#include "classroom/report/feedback_zip.hpp"

#include <set>

#include "base/archive.hpp"

namespace judge {

FeedbackZipContents feedback_zip_contents(const Classroom& classroom) {
  if (classroom.layout != Layout::moodle && classroom.layout != Layout::canvas) return {};
  // The number in such a student's name may be someone else's.
  std::set<std::string_view> in_doubt;
  if (classroom.gradebook) {
    for (const Person& person : classroom.gradebook->not_matched) in_doubt.insert(person.id);
  }
  // Some releases of Moodle take a team's number for a student's, who would get the team's page.
  const bool has_teams = classroom.gradebook && classroom.gradebook->has_teams;
  FeedbackZipContents contents;
  for (const Student& student : classroom.students) {
    if (!student.score) {
      ++contents.without_mark;
    } else if (has_teams || student.return_name.empty() || in_doubt.contains(student.id)) {
      contents.unreachable.push_back(&student);
    } else {
      contents.included.push_back(&student);
    }
  }
  return contents;
}

std::string feedback_page_name(const Student& student) {
  return "feedback/" + student.file_name + ".html";
}

void write_feedback_zip(const Classroom& classroom, OutputFolder& out) {
  std::vector<ZipEntry> entries;
  for (const Student* student : feedback_zip_contents(classroom).included) {
    entries.push_back({student->return_name, classroom.request.out / feedback_page_name(*student)});
  }
  if (entries.empty()) return;
  const fs::path packed = classroom.workspace->scratch() / feedback_zip_name;
  write_zip(packed, std::move(entries));
  out.write(feedback_zip_name, [&](const Fd& file) { file.write_from(Fd::open(packed)); });
}

}  // namespace judge
