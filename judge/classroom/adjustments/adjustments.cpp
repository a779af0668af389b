#include "classroom/adjustments/adjustments.hpp"

#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "base/text.hpp"
#include "classroom/adjustments/id_lookup.hpp"
#include "classroom/adjustments/typed_values.hpp"
#include "classroom/earlier_run.hpp"

namespace judge {
namespace {

constexpr std::array fixed_headings{"id", "name", "override", "extension_days", "comment"};

std::string manual_heading(const Classroom& classroom, std::size_t problem,
                           const ManualItem& item) {
  const std::string heading = classroom.qualified_name(problem, item.heading);
  const bool is_taken = std::ranges::count(fixed_headings, heading_key(heading), heading_key) > 0;
  return is_taken ? heading + " (points)" : heading;
}

std::vector<std::string> adjustment_headings(const Classroom& classroom) {
  std::vector<std::string> headings(fixed_headings.begin(), fixed_headings.end());
  for (std::size_t i = 0; i < classroom.problems.size(); ++i) {
    for (const ManualItem& item : manual_items_of(classroom.problems[i])) {
      headings.insert(std::ranges::find(headings, "override"), manual_heading(classroom, i, item));
    }
  }
  return headings;
}

std::string without_formula_guard(const std::string& cell) {
  const bool is_guarded =
      cell.starts_with('\'') && (starts_formula(cell.substr(1)) || parse_number(cell.substr(1)));
  return cell.substr(is_guarded ? 1 : 0);
}

// A spreadsheet offers its own format when it saves, and the edits are then not in our file.
void warn_of_newer_workbook(const fs::path& file, Observer& observer) {
  for (const char* extension : {".xlsx", ".ods", ".xls", ".numbers"}) {
    const fs::path workbook = fs::path(file).replace_extension(extension);
    if (!fs::exists(workbook) || !fs::exists(file)) continue;
    if (fs::last_write_time(workbook) < fs::last_write_time(file)) continue;
    observer.warn(fmt::format("{} is not read; save it as CSV over {}", workbook.native(),
                              file.filename().native()));
  }
}

}  // namespace

Adjustments::Adjustments(const Classroom& classroom, Observer& observer)
    : out_(classroom.request.out),
      roster_(roster_of(classroom)),
      sheet_(adjustments_file(out_), adjustment_headings(classroom)) {
  read_rows(classroom);
  check_against_last_run(classroom, observer);
  warn_of_newer_workbook(sheet_.file(), observer);
}

std::optional<double> Adjustments::number_at(const CsvRow& row, std::string_view heading,
                                             std::optional<double> most) const {
  try {
    return typed_number(heading, without_formula_guard(sheet_.cell(row, heading)), most);
  } catch (const Error& mistake) {
    sheet_.fail(row, mistake.what());
  }
}

Adjustments::Entry Adjustments::entry_in(const CsvRow& row, const Classroom& classroom) const {
  const std::string comment = without_formula_guard(sheet_.cell(row, "comment"));
  Entry entry{.line = row.line,
              .override_mark = number_at(row, "override", classroom.maximum),
              .extension_days = number_at(row, "extension_days", longest_extension),
              .comment = typed_text(comment)};
  for (std::size_t i = 0; i < classroom.problems.size(); ++i) {
    auto& points = entry.hand_points.emplace_back();
    for (const ManualItem& item : manual_items_of(classroom.problems[i])) {
      points.push_back(number_at(row, manual_heading(classroom, i, item), item.points));
    }
  }
  return entry;
}

void Adjustments::read_rows(const Classroom& classroom) {
  const IdLookup lookup(roster_.students);
  for (const CsvRow& row : sheet_.rows()) {
    const std::string id = sheet_.cell(row, "id");
    const std::vector<std::size_t> found = lookup.find(id, sheet_.cell(row, "name"));
    if (found.size() > 1) {
      sheet_.fail(row,
                  fmt::format("the id \"{}\" could be {} or {}; format the column as text, and "
                              "type the ids in full",
                              id, roster_.students[found[0]].id, roster_.students[found[1]].id));
    }
    if (found.empty() && !id.empty()) {
      sheet_.fail(row, fmt::format("no student has the id \"{}\"; correct it or delete the row. "
                                   "Someone who handed in nothing needs --gradebook, or an empty "
                                   "folder among the submissions",
                                   shorten(id, 100)));
    }
    if (found.empty()) sheet_.fail(row, "the row has no id; give it one, or delete the row");
    Entry entry = entry_in(row, classroom);
    const auto [first, is_new] = entries_.emplace(roster_.students[found[0]].id, std::move(entry));
    if (is_new) continue;
    sheet_.fail(row, fmt::format("{} has a row already, in line {}; keep only one", first->first,
                                 first->second.line));
  }
}

void Adjustments::check_against_last_run(const Classroom& classroom, Observer& observer) const {
  if (sheet_.is_filled_in() && was_of_other_problems(classroom)) {
    throw Error(
        "{}: was filled in for other problems; give another --out, or move the file away (and "
        "back after the run, if it does apply)",
        sheet_.file().native());
  }
  const bool has_override = std::ranges::any_of(
      entries_, [](const auto& entry) { return entry.second.override_mark.has_value(); });
  const std::optional<double> before = has_override ? earlier_maximum(classroom) : std::nullopt;
  if (before && before != classroom.maximum) {
    observer.warn(
        fmt::format("the marks were out of {} and are now out of {}; check the overrides "
                    "in {}, which are not scaled",
                    mark_text(before), mark_text(classroom.maximum), sheet_.file().native()));
  }
}

std::vector<ListedStudent> Adjustments::absent_with_override() const {
  std::vector<ListedStudent> absent;
  for (const ListedStudent& student : std::span(roster_.students).subspan(roster_.in_class)) {
    const auto entry = entries_.find(student.id);
    if (entry != entries_.end() && entry->second.override_mark) absent.push_back(student);
  }
  return absent;
}

void Adjustments::apply_to(Student& student) const {
  const auto found = entries_.find(student.id);
  if (found == entries_.end()) return;
  const Entry& entry = found->second;
  student.override_mark = entry.override_mark;
  student.extension_days = entry.extension_days.value_or(0);
  student.comment = entry.comment;
  for (std::size_t i = 0; i < student.work.size(); ++i) {
    student.work[i].hand_points = entry.hand_points[i];
  }
}

void Adjustments::complete_file(Observer& observer) const {
  // A row must never be in the file before its id is known.
  save_roster(roster_, out_);
  const std::string file = sheet_.file();
  if (sheet_.has_changed()) {
    observer.warn(file + " was saved during this run; run the same command again to take it in");
    return;
  }
  std::vector<ListedStudent> without_row;
  for (const ListedStudent& student : std::span(roster_.students).first(roster_.current)) {
    if (!entries_.contains(student.id)) without_row.push_back(student);
  }
  sheet_.extend(without_row);
  if (const std::vector<std::string> added = sheet_.missing_headings();
      !sheet_.is_new() && !added.empty()) {
    observer.warn(fmt::format("{} had no column for {}, and now has", file, join(added, ", ")));
  }
}

}  // namespace judge
