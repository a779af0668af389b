// grades.csv and gradebook.csv, by the code that `grade` writes them with.
#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/hash.hpp"
#include "classroom/adjustments/typed_values.hpp"
#include "classroom/report/class_report.hpp"
#include "server/state/decisions.hpp"
#include "server/teaching/marked_class.hpp"
#include "server/teaching/roster_matching.hpp"
#include "server/teaching/teacher_pages.hpp"
#include "server/web/responses.hpp"

namespace judge::server {
namespace {

struct Export {
  std::string name;
  std::string bytes;
  bool is_uploaded = false;
};

// An upload waits there while the teacher answers a question on it. Each problem has one place.
fs::path waiting_export(const Visit& visit) {
  return visit.site.scratch / "exports" / sha256(visit.problem);
}

Export export_for(const Visit& visit) {
  for (const http::Field& field : visit.request.fields) {
    if (field.name == "export" && !field.file_name.empty())
      return {field.file_name, field.value, true};
  }
  const std::string_view digest = visit.request.field("upload");
  if (digest.empty()) return {"roster", stored_roster(visit.site.database).value()};
  std::string bytes = fs::exists(waiting_export(visit)) ? read_file(waiting_export(visit)) : "";
  if (sha256(bytes) != digest)
    throw Refusal(409, "Your export is no longer here. Go back to the class, and choose it again.");
  return {"export", std::move(bytes), true};
}

http::Response question_on(const Visit& visit, const Export& sheet, Json view) {
  static const HtmlTemplate page(
#include "server/teaching/embedded/gradebook_question.html.inc"
      , site_partials());
  if (sheet.is_uploaded) write_file(waiting_export(visit), sheet.bytes);
  for (const char* question : {"choices", "own_maximum", "left_out"}) {
    view[std::string("asks_") + question] = view.contains(question);
  }
  view.update({{"out_of", visit.request.field("out_of")},
               {"class_path", class_path(visit.problem)},
               {"query", query_for(counting_of(visit))},
               {"title", visit.site.catalogue.listing(visit.problem).title},
               {"column", visit.request.field("column")},
               {"upload", sheet.is_uploaded ? sha256(sheet.bytes) : ""}});
  return teachers_page(visit, "Gradebook", render_for(visit, page, std::move(view)), 422);
}

// An export may be of another kind than the roster, so each student takes the id of their row, from
// the first column that is filled in for the most.
void take_ids_from(const Export& sheet, Database& database, MarkedClass& marked) {
  const GradebookSheet table(sheet.name, sheet.bytes);
  const std::vector<RosterEntry> entries = read_roster(sheet.name, sheet.bytes);
  const std::vector<KnownStudent> known = known_students(database);
  const std::vector<const KnownStudent*> matches = match_roster(entries, known);
  const std::size_t column = std::ranges::max(table.id_columns(), {}, [&](std::size_t one) {
    return std::ranges::count_if(table.rows(),
                                 [&](const CsvRow& row) { return !table.id_in(row, one).empty(); });
  });
  std::map<std::size_t, std::string> by_line;
  for (const CsvRow& row : table.rows()) by_line[row.line] = table.id_in(row, column);
  std::map<AccountId, std::string> ids;
  for (std::size_t row = 0; row < entries.size(); ++row) {
    if (matches[row] != nullptr && !is_doubtful_match(entries[row], *matches[row]))
      ids[matches[row]->account.id] = by_line[entries[row].line];
  }
  std::erase_if(ids, [](const auto& one) { return one.second.empty(); });
  if (std::ranges::none_of(marked.accounts,
                           [&](AccountId account) { return ids.contains(account); })) {
    throw Error(
        "{}: no row is that of anyone who handed in; export it from this course, with ids or "
        "e-mail addresses",
        sheet.name);
  }
  for (std::size_t i = 0; i < marked.accounts.size(); ++i) {
    // One who has no row must not get another's through a chance likeness of ids.
    const AccountId account = marked.accounts[i];
    marked.classroom.students[i].id =
        ids.emplace(account, fmt::format("no row for {}", account)).first->second;
  }
}

// Nothing if it is not known what its marks are out of.
std::optional<FilledGradebook> filled(const Visit& visit, const Export& sheet) {
  const bool is_one_of_several = visit.site.catalogue.names().size() > 1;
  if (is_one_of_several && !sheet.is_uploaded &&
      GradebookSheet(sheet.name, sheet.bytes).is_worksheet())
    throw Error(
        "The roster is a worksheet, which is for one assignment only; choose this one's on the "
        "class page");
  MarkedClass marked = marked_class(visit, standings_for(visit), Similarity::skipped);
  Classroom& classroom = marked.classroom;
  if (classroom.students.empty()) throw Error("Nobody has handed anything in");
  take_ids_from(sheet, visit.site.database, marked);
  classroom.request.gradebook = sheet.name;
  if (const auto column = visit.request.field("column"); !column.empty())
    classroom.request.column = column;
  GradebookRequest request = gradebook_request_of(classroom);
  request.content = sheet.bytes;
  request.takes_lone_column = !is_one_of_several;
  request.assumed_maximum = typed_number("The maximum", visit.request.field("out_of"), 1e9);
  if (request.assumed_maximum == 0) request.assumed_maximum.reset();
  const Gradebook book(std::move(request), classroom.students);
  const bool can_be_scaled = classroom.maximum && !classroom.problems.front().lower_score_is_better;
  if (can_be_scaled && !book.has_maximum()) return std::nullopt;
  return book.fill(classroom.students);
}

}  // namespace

http::Response grades_download(const Visit& visit) {
  return download(
      "grades.csv",
      grades_csv(marked_class(visit, standings_for(visit), Similarity::skipped).classroom));
}

http::Response gradebook_download(const Visit& visit) {
  const Export sheet = export_for(visit);
  const auto refuse = [](std::string_view reason) {
    return Refusal(
        422, fmt::format("No gradebook was filled in. {}.\ngrades.csv needs no export.", reason));
  };
  try {
    std::optional<FilledGradebook> book = filled(visit, sheet);
    if (!book) {
      return question_on(visit, sheet,
                         {{"own_maximum", mark_text(visit.open_problem().classroom().maximum)}});
    }
    Json left_out = Json::array();
    for (const auto* people : {&book->not_listed, &book->not_matched}) {
      for (const Person& person : *people) left_out.push_back(person.name);
    }
    if (!left_out.empty() && visit.request.field("anyway").empty())
      return question_on(visit, sheet, {{"left_out", std::move(left_out)}});
    return download("gradebook.csv", std::move(book->csv));
  } catch (const UncertainColumn& doubt) {
    if (doubt.choices.empty())
      throw refuse(sheet.name +
                   " has no column for an assignment; add the assignment, and export again");
    return question_on(visit, sheet, {{"choices", doubt.choices}});
  } catch (const Error& fault) {
    throw refuse(fault.what());
  }
}

}  // namespace judge::server
