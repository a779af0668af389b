#include "classroom/earlier_run.hpp"

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "base/text.hpp"

namespace judge {
namespace {

fs::path marks_file(const Classroom& classroom) {
  return state_folder(classroom.request.out) / "marks";
}

// By id; a blank one is empty.
std::map<std::string, std::string> earlier_marks(const Classroom& classroom) {
  const std::string text = read_file(marks_file(classroom));
  const std::vector<std::string_view> fields = split(text, '\0');
  std::map<std::string, std::string> marks;
  for (std::size_t i = 0; i + 1 < fields.size(); i += 2) marks.emplace(fields[i], fields[i + 1]);
  return marks;
}

// The first line of results.json has all but the students, who may fill hundreds of megabytes.
nlohmann::json earlier_results_head(const Classroom& classroom) {
  const fs::path file = classroom.request.out / "results.json";
  if (!fs::is_regular_file(file)) return {};
  const std::string start = Fd::open(file).read(mib(4));
  return nlohmann::json::parse(start.substr(0, start.find('\n')) + "]}", nullptr, false);
}

fs::path next_earlier_folder(const fs::path& out) {
  long long last = 0;
  for (const fs::directory_entry& entry : list_folder(earlier_folder(out))) {
    last = std::max(last, parse_integer(entry.path().filename().native()).value_or(0));
  }
  return earlier_folder(out) / std::to_string(last + 1);
}

}  // namespace

bool was_of_other_problems(const Classroom& classroom) {
  const nlohmann::json head = earlier_results_head(classroom);
  if (!head.contains("problems")) return false;
  return !std::ranges::equal(head["problems"], classroom.problems,
                             [](const nlohmann::json& before, const Problem& now) {
                               return before.is_object() && before.value("name", "") == now.name;
                             });
}

std::optional<double> earlier_maximum(const Classroom& classroom) {
  const nlohmann::json head = earlier_results_head(classroom);
  if (!head.contains("max_score") || !head["max_score"].is_number()) return std::nullopt;
  return head["max_score"].get<double>();
}

void compare_with_earlier_run(Classroom& classroom) {
  if (!fs::exists(marks_file(classroom))) return;
  EarlierRun& earlier = classroom.earlier;
  std::map<std::string, std::string> marks = earlier_marks(classroom);
  earlier.was_of_other_problems = was_of_other_problems(classroom);
  bool loses_a_mark = earlier.was_of_other_problems;
  for (std::size_t i = 0; i < classroom.students.size() && !earlier.was_of_other_problems; ++i) {
    const auto before = marks.extract(classroom.students[i].id);
    if (!before) {
      classroom.changes.push_back({.student = i, .is_new = true});
    } else if (before.mapped() != mark_text(classroom.students[i].score)) {
      classroom.changes.push_back({.student = i, .before = parse_number(before.mapped())});
      loses_a_mark |= !before.mapped().empty();
    }
  }
  if (!earlier.was_of_other_problems) earlier.absent = marks.size();
  if (loses_a_mark || earlier.absent > 0) {
    earlier.kept_in = next_earlier_folder(classroom.request.out);
  }
}

void keep_earlier_run(const Classroom& classroom) {
  if (!classroom.earlier.kept_in) return;
  // The folder appears whole, and before any file in it is replaced.
  const fs::path staged = classroom.workspace->scratch() / "earlier";
  fs::create_directories(staged);
  for (const char* name : class_file_names) {
    const fs::path file = classroom.request.out / name;
    if (fs::exists(file)) fs::copy(file, staged / name, fs::copy_options::recursive);
  }
  fs::create_directories(classroom.earlier.kept_in->parent_path());
  fs::rename(staged, *classroom.earlier.kept_in);
}

void remember_marks(const Classroom& classroom) {
  std::string text;
  for (const Student& student : classroom.students) {
    text += student.id + '\0' + mark_text(student.score) + '\0';
  }
  write_file(marks_file(classroom), text);
}

}  // namespace judge
