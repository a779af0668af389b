#include "classroom/adjustments/roster.hpp"

#include <map>
#include <set>

#include "base/files.hpp"
#include "base/text.hpp"

namespace judge {
namespace {

constexpr std::string_view from_gradebook = "gradebook";

// Three fields for each student, each ended by a NUL, so that every release can read it.
fs::path roster_file(const fs::path& out) { return state_folder(out) / "students"; }

std::vector<ListedStudent> saved_students(const fs::path& out) {
  const std::string text = fs::exists(roster_file(out)) ? read_file(roster_file(out)) : "";
  const std::vector<std::string_view> fields = split(text, '\0');
  std::vector<ListedStudent> students;
  for (std::size_t i = 0; i + 2 < fields.size(); i += 3) {
    students.push_back({std::string(fields[i]), std::string(fields[i + 1]),
                        fields[i + 2] == from_gradebook ? Origin::gradebook : Origin::earlier_run});
  }
  return students;
}

}  // namespace

Roster roster_of(const Classroom& classroom) {
  Roster roster;
  std::set<std::string> ids;
  std::set<std::string> folded_ids;
  const auto add = [&](ListedStudent student) {
    // A gradebook's ids are folded.
    const bool is_new = folded_ids.insert(folded_cell(student.id)).second;
    if (student.origin == Origin::gradebook && !is_new) return;
    if (ids.insert(student.id).second) roster.students.push_back(std::move(student));
  };
  for (const Student& student : classroom.students) {
    add({student.id, student.full_name.value_or(student.name), student.origin});
  }
  roster.in_class = roster.students.size();

  // One who handed in for an earlier run is also among the gradebook's others.
  const std::vector<ListedStudent> saved = saved_students(classroom.request.out);
  std::map<std::string, const ListedStudent*> earlier;
  for (const ListedStudent& student : saved) {
    if (student.origin != Origin::gradebook) earlier[folded_cell(student.id)] = &student;
  }
  if (classroom.unfilled_gradebook) {
    const FilledGradebook book = classroom.unfilled_gradebook->fill(classroom.students);
    for (const Person& person : book.handed_in_nothing) {
      const auto known = earlier.find(person.id);
      add(known != earlier.end() ? *known->second
                                 : ListedStudent{person.id, person.name, Origin::gradebook});
    }
  }
  roster.current = roster.students.size();
  for (const ListedStudent& student : saved) add(student);
  return roster;
}

void save_roster(const Roster& roster, const fs::path& out) {
  std::string text;
  for (const ListedStudent& student : roster.students) {
    const std::string_view origin = student.origin == Origin::gradebook ? from_gradebook : "";
    for (const std::string_view field : {std::string_view(student.id), {student.name}, origin}) {
      text += replace_all(field, std::string(1, '\0'), "") + '\0';
    }
  }
  write_file(roster_file(out), text);
}

}  // namespace judge
