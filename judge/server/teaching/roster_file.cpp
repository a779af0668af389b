#include "server/teaching/roster_file.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "classroom/gradebook/gradebook_sheet.hpp"
#include "classroom/gradebook/row_matching.hpp"
#include "toolchain/project/source_text.hpp"

namespace judge::server {
namespace {

// Headings count without their case, spaces and punctuation. In each list the best comes first.
using Headings = std::vector<std::string_view>;
const Headings id_headings{"id",        "sisuserid",     "idnumber", "studentid",
                           "studentno", "studentnumber", "userid",   "identifier"};
const Headings login_headings{"login", "loginname", "loginid", "sisloginid", "username", "netid"};
const Headings whole_name_headings{"name", "fullname", "student", "studentname", "students"};
const Headings given_name_headings{"firstname", "givenname", "forename", "first"};
const Headings family_name_headings{"lastname", "surname", "familyname", "last"};

constexpr std::size_t longest_login = 200;

bool is_email_heading(const std::string& heading) {
  const std::string key = squeezed(heading);
  return heading.find('@') == std::string::npos && (key == "mail" || key.starts_with("email"));
}

bool has_address(std::string_view cell) { return cell.find('@') != std::string_view::npos; }

/// A kind of identifier, and where it stands.
using Column = std::pair<std::string, std::size_t>;

struct RosterColumns {
  /// The best id comes first.
  std::vector<Column> identifiers;
  std::vector<std::size_t> names;
};

RosterColumns columns_under(const CsvRow& header) {
  std::vector<std::string> keys(header.cells.size());
  std::ranges::transform(header.cells, keys.begin(), squeezed);
  const auto first_of = [&](const Headings& headings) -> std::optional<std::size_t> {
    for (const std::string_view heading : headings) {
      if (const auto at = std::ranges::find(keys, heading); at != keys.end())
        return at - keys.begin();
    }
    return std::nullopt;
  };
  RosterColumns columns;
  for (const std::string_view heading : id_headings) {
    if (const auto column = first_of({heading})) columns.identifiers.emplace_back(heading, *column);
  }
  if (const auto column = first_of(login_headings))
    columns.identifiers.emplace_back(login_key, *column);
  if (const auto at = std::ranges::find_if(header.cells, is_email_heading);
      at != header.cells.end())
    columns.identifiers.emplace_back(email_key, at - header.cells.begin());
  const auto given = first_of(given_name_headings);
  const auto family = first_of(family_name_headings);
  const auto whole = given && family ? std::nullopt : first_of(whole_name_headings);
  for (const auto& column : {whole ? whole : given, whole ? std::nullopt : family}) {
    if (column) columns.names.push_back(*column);
  }
  return columns;
}

// A filler such as "n/a", or a parent's address, tells nobody apart.
void drop_shared_identifiers(std::vector<RosterEntry>& entries) {
  std::map<std::pair<std::string, std::string>, int> uses;
  for (const RosterEntry& entry : entries) {
    for (const auto& identifier : entry.identifiers) ++uses[identifier];
  }
  for (RosterEntry& entry : entries)
    std::erase_if(entry.identifiers, [&](const auto& identifier) {
      return uses[identifier] > 1 && identifier.second != entry.login;
    });
}

class RosterReader {
 public:
  RosterReader(const std::string& file, std::string_view bytes) : file_(file) {
    const std::string text = csv_text_of(bytes, file);
    if (!read_as_export(bytes) && !read_as_table(text)) read_as_list(text);
    find_addresses();
  }

  std::vector<RosterEntry> entries() const;

 private:
  bool read_as_export(std::string_view bytes);
  bool read_as_table(const std::string& text);
  void read_as_list(const std::string& text);
  void find_addresses();
  bool is_canvas_extra(const RosterEntry& entry, bool is_first) const;
  RosterEntry entry_in(const CsvRow& row) const;
  void require_distinct(const std::vector<RosterEntry>& entries) const;

  [[noreturn]] void fail(std::size_t line, std::string_view message) const {
    throw Error("{}:{}: {}", file_, line, message);
  }

  const std::string& file_;
  /// Only for Canvas's export and Moodle's worksheet.
  std::optional<GradebookSheet> sheet_;
  std::vector<CsvRow> rows_;
  RosterColumns columns_;
};

bool RosterReader::read_as_export(std::string_view bytes) {
  try {
    sheet_.emplace(file_, bytes);
  } catch (const Error&) {
    // As a plain table it is read, or refused in a roster's words.
    return false;
  }
  // To a gradebook, any table whose first cells end in digits looks like a worksheet.
  const auto is_participant = [&](const CsvRow& row) {
    const std::size_t column = sheet_->id_columns().front();
    return folded_cell(row.cells[column]).ends_with(' ' + sheet_->id_in(row, column));
  };
  const bool is_worksheet =
      sheet_->is_worksheet() && !sheet_->rows().empty() &&
      (is_participant(sheet_->rows().front()) || sheet_->submission_time_column());
  if (!is_worksheet && !(sheet_->is_canvas() && sheet_->find_column("section"))) {
    sheet_.reset();
    return false;
  }
  rows_ = sheet_->rows();
  columns_ = columns_under(sheet_->header());
  if (is_worksheet) {
    const std::size_t column = sheet_->id_columns().front();
    std::erase_if(columns_.identifiers, [&](const auto& one) { return one.second == column; });
    columns_.identifiers.emplace(columns_.identifiers.begin(), "participant", column);
    for (CsvRow& row : rows_) row.cells[column] = sheet_->id_in(row, column);
  }
  return true;
}

bool RosterReader::read_as_table(const std::string& text) {
  const auto header_among = [](const std::vector<CsvRow>& rows) -> std::optional<std::size_t> {
    const auto header = std::ranges::find_if(
        rows, [](const CsvRow& row) { return !columns_under(row).identifiers.empty(); });
    return header == rows.end() ? std::nullopt : std::optional(header - rows.begin());
  };
  std::optional<CsvTable> table = table_in(text, file_, header_among);
  if (!table) return false;
  const std::size_t width = table->header.cells.size();
  columns_ = columns_under(table->header);
  rows_ = std::move(table->rows);
  for (CsvRow& row : rows_) {
    while (trim(row.cells.back()).empty()) row.cells.pop_back();
    if (row.cells.size() > width) {
      fail(row.line, fmt::format("has {} cells under {}; put quotes around a cell that holds the "
                                 "separator",
                                 row.cells.size(), count_of(width, "heading")));
    }
    row.cells.resize(width);
  }
  return true;
}

// Each line has a login, and perhaps a name before or after it.
void RosterReader::read_as_list(const std::string& text) {
  const auto table = table_in(text, file_, [](const std::vector<CsvRow>& rows) {
    return rows.empty() ? std::nullopt : std::optional<std::size_t>(0);
  });
  if (!table) return;
  const bool has_heading = !columns_under(table->header).names.empty();
  rows_ = table->rows;
  if (!has_heading) rows_.insert(rows_.begin(), table->header);
  std::size_t width = 1;
  for (CsvRow& row : rows_) {
    while (trim(row.cells.back()).empty()) row.cells.pop_back();
    const std::string first(trim(row.cells[0]));
    const std::size_t open = first.find('<');
    if (row.cells.size() == 1 && open != std::string::npos && first.ends_with('>'))
      row.cells = {first.substr(open + 1, first.size() - open - 2), first.substr(0, open)};
    width = std::max(width, row.cells.size());
  }
  for (CsvRow& row : rows_) row.cells.resize(width);
  // An address is surely no name, and one word is less likely to be than several.
  const auto likeness_to_login = [&](std::size_t column) {
    const auto all = [&](const auto& test) {
      return std::ranges::all_of(rows_, [&](const CsvRow& row) { return test(row.cells[column]); });
    };
    if (all(has_address)) return 2;
    return all([](std::string_view cell) { return split_words(cell).size() == 1; }) ? 1 : 0;
  };
  if (width == 1) {
    columns_ = {{{login_key, 0}}, {0}};
  } else if (width == 2 && !has_heading && likeness_to_login(0) != likeness_to_login(1)) {
    const std::size_t login = likeness_to_login(0) > likeness_to_login(1) ? 0 : 1;
    columns_ = {{{login_key, login}}, {1 - login}};
  } else {
    fail(table->header.line,
         "cannot tell which column identifies the students; put a row of headings above them, with "
         "id, login or email, and name");
  }
}

// In another language, only its cells give that column away.
void RosterReader::find_addresses() {
  const auto& known = columns_.identifiers;
  if (!sheet_ || rows_.empty() || std::ranges::count(known, email_key, &Column::first) > 0) return;
  for (std::size_t column = 0; column < rows_.front().cells.size(); ++column) {
    const auto is_address = [&](const CsvRow& row) { return has_address(row.cells[column]); };
    if (std::ranges::count(known, column, &Column::second) > 0) continue;
    if (!std::ranges::all_of(rows_, is_address)) continue;
    columns_.identifiers.emplace_back(email_key, column);
    return;
  }
}

RosterEntry RosterReader::entry_in(const CsvRow& row) const {
  RosterEntry entry{.line = row.line};
  for (const std::size_t column : columns_.names) entry.name += ' ' + row.cells[column];
  entry.name = tidy_cell(sheet_ && columns_.names.empty() ? sheet_->name_in(row) : entry.name);
  for (const auto& [kind, column] : columns_.identifiers) {
    const std::string cell = tidy_cell(row.cells[column]);
    const std::string folded = id_in_cell(cell);
    if (folded.empty()) continue;
    if (entry.identifiers.empty()) {
      entry.id = folded == folded_cell(cell) ? cell : folded;
      entry.login_kind = kind;
    }
    entry.identifiers[kind] = folded;
  }
  for (const char* kind : {email_key, login_key}) {
    if (entry.identifiers.contains(kind)) entry.login_kind = kind;
  }
  if (!entry.id.empty()) entry.login = entry.identifiers.at(entry.login_kind);
  if (entry.name == entry.id) entry.name.clear();
  return entry;
}

// The maxima and the like stand above the students, and have no id. The student that Canvas makes
// for a teacher's trials has no id of the school's, and 40 random digits for a login.
bool RosterReader::is_canvas_extra(const RosterEntry& entry, bool is_first) const {
  const std::string name = squeezed(entry.name);
  const bool is_canvas = sheet_ && sheet_->is_canvas();
  if (entry.id.empty()) return is_first && (is_canvas || name == "pointspossible");
  const bool has_random_login =
      entry.login.size() == 40 &&
      entry.login.find_first_not_of("0123456789abcdef") == std::string::npos;
  return !entry.identifiers.contains("sisuserid") &&
         (name == "studenttest" || (is_canvas && (name == "teststudent" || has_random_login)));
}

void RosterReader::require_distinct(const std::vector<RosterEntry>& entries) const {
  std::map<std::pair<std::string_view, std::string>, std::size_t> lines;
  for (const RosterEntry& entry : entries) {
    for (const auto& key : {std::pair<std::string_view, std::string>("id", folded_cell(entry.id)),
                            {"login", entry.login}}) {
      const auto [first, is_new] = lines.emplace(key, entry.line);
      if (is_new) continue;
      fail(entry.line,
           fmt::format(
               "the {} \"{}\" is in line {} too; give each student one row, and a {} of their own",
               key.first, printable(key.second), first->second, key.first));
    }
  }
}

std::vector<RosterEntry> RosterReader::entries() const {
  std::vector<RosterEntry> entries;
  for (const CsvRow& row : rows_) {
    RosterEntry entry = entry_in(row);
    if (is_canvas_extra(entry, entries.empty())) continue;
    if (squeezed(entry.login).empty())
      fail(row.line, "has no id, login or e-mail address; give one, or delete the row");
    if (entry.login == "teacher")
      fail(row.line,
           "the login \"teacher\" is your own; give the student another, or delete the row");
    if (entry.login.size() > longest_login || printable(entry.login) != entry.login)
      fail(row.line,
           "has a login that nobody could type; save the roster as CSV, with one student a line");
    entries.push_back(std::move(entry));
  }
  if (entries.empty())
    fail(1, "lists no student; give a gradebook export, or a login on each line");
  require_distinct(entries);
  drop_shared_identifiers(entries);
  return entries;
}

}  // namespace

std::string tidy_cell(std::string_view cell) {
  return join(split_words(replace_all(composed(as_utf8(cell)), "\u00a0", " ")), " ");
}

std::vector<RosterEntry> read_roster(const std::string& file, std::string_view bytes) {
  return RosterReader(file, bytes).entries();
}

}  // namespace judge::server
