#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "base/text_file.hpp"
#include "classroom/report/mark_sum.hpp"
#include "server/pages/editor_files.hpp"
#include "server/pages/pages.hpp"
#include "server/pages/terms.hpp"
#include "server/state/decisions.hpp"
#include "server/state/secrets.hpp"
#include "server/web/attempts.hpp"
#include "server/web/responses.hpp"

namespace judge::server {
namespace {

constexpr Bytes largest_edited_file = kib(256);
constexpr Bytes largest_offered_sample = kib(4);

const ShownStatement& chosen_statement(const Visit& visit) {
  const std::vector<ShownStatement>& all = visit.open_problem().statements();
  const auto found =
      std::ranges::find(all, visit.request.field("language"), &ShownStatement::language);
  return found == all.end() ? all.front() : *found;
}

// A page would show other bytes as escapes, and so change the program.
std::optional<std::string> as_editable(std::string_view content) {
  std::string text = replace_all(replace_all(content, byte_order_mark, ""), "\r\n", "\n");
  if (text.size() > largest_edited_file.count || printable(text) != text) return std::nullopt;
  return text;
}

// Out of any zip, and passing over uploads that held none.
std::vector<NamedFile> last_program(Database& database, std::span<const Submission> own) {
  const auto last = std::find_if(own.rbegin(), own.rend(), [](const Submission& one) {
    return one.status != Status::no_program && one.status != Status::unreadable;
  });
  if (last == own.rend()) return {};
  const std::optional<Judgement> judgement = judgement_of(database, last->id);
  return judgement && !judgement->files.empty() ? judgement->files : files_of(database, last->id);
}

// The last program, or else the starter.
NamedFile first_text(const Visit& visit, std::span<const EditorFile> names,
                     std::span<const Submission> own) {
  const std::vector<NamedFile> last = last_program(visit.site.database, own);
  const Locations& handed_out = visit.open_problem().starting_files();
  for (const auto& [name, label] : names) {
    if (last.size() != 1 || fs::path(last.front().name).extension() != fs::path(name).extension())
      continue;
    if (const auto text = as_editable(last.front().content)) return {name, *text};
  }
  for (const auto& [name, label] : names) {
    const auto starter = handed_out.find(name);
    if (starter == handed_out.end()) continue;
    if (const auto text = as_editable(read_file(starter->second))) return {name, *text};
  }
  return {"main.cpp", ""};
}

std::string first_sample(const Problem& problem) {
  const auto sample = std::ranges::find_if(problem.cases, &TestCase::is_sample);
  if (sample == problem.cases.end() || !sample->shown.input) return "";
  std::error_code is_gone;
  if (fs::file_size(*sample->shown.input, is_gone) > largest_offered_sample.count) return "";
  return as_editable(read_file(*sample->shown.input)).value_or("");
}

void add_statement(Json& view, const Visit& visit) {
  const ShownStatement& shown = chosen_statement(visit);
  view["statement"] = shown.html;
  view["encoded"] = http::percent_encoded(shown.language);
  view["is_missing"] = visit.open_problem().problem().statements.empty();
  view["has_pdf"] = shown.pdf.has_value();
  view["fault"] =
      shown.fault.empty() ? "" : "The statement cannot be shown. Please tell your teacher.";
  if (visit.may_see(Subject::teachers_own))
    view["fault"] = visit.opening.fault.empty() ? shown.fault : visit.opening.fault;
  for (const ShownStatement& one : visit.open_problem().statements()) {
    view["languages"].push_back({{"code", one.language},
                                 {"encoded", http::percent_encoded(one.language)},
                                 {"is_shown", &one == &shown}});
  }
  view["has_languages"] = view["languages"].size() > 1;
}

void add_editor(Json& view, const Visit& visit, std::span<const Submission> own) {
  const Problem& problem = visit.open_problem().problem();
  const std::vector<EditorFile> names = editor_files(problem, visit.site.languages);
  const NamedFile start = first_text(visit, names, own);
  for (const auto& [name, label] : names)
    view["names"].push_back({{"name", name}, {"label", label}, {"is_chosen", name == start.name}});
  view["has_editor"] = !names.empty();
  view["name_label"] =
      !names.empty() && names.front().name == names.front().label ? "File" : "Language";
  view["source"] = start.content;
  view["wanted"] = problem.assignment ? join(problem.assignment->submit, ", ") : "";
  view["is_interactive"] = problem.interactor.has_value();
  view["sample"] = first_sample(problem);
  view["has_files"] = !visit.open_problem().starting_files().empty();
  view["files_fault"] = visit.open_problem().starting_fault();
  if (!visit.open_problem().starting_fault().empty() && !visit.may_see(Subject::teachers_own))
    view["files_fault"] = "The files to start from cannot be given out. Please tell your teacher.";
}

// One who has handed in nothing has no other page for it.
Json teachers_word_view(const Visit& visit) {
  const Adjustment adjustment = adjustment_of(visit.site.database, visit.account.id, visit.problem);
  if (!adjustment.override_mark && adjustment.comment.empty()) return {};
  const auto& open = visit.opening.problem;
  const std::optional<double> maximum = open ? open->classroom().maximum : std::nullopt;
  return {{"mark", adjustment.override_mark ? figure_of(adjustment.override_mark, maximum) : ""},
          {"comment", adjustment.comment}};
}

}  // namespace

http::Response problem_page(const Visit& visit) {
  static const HtmlTemplate page(
#include "server/pages/embedded/problem.html.inc"
      , site_partials({attempts_partial()}));
  Site& site = visit.site;
  const std::vector<Submission> own =
      only_to(visit.problem, submissions_by(site.database, visit.account.id));
  const std::string title = site.catalogue.listing(visit.problem).title;
  Json view{{"title", title},
            {"path", problem_path(visit.problem)},
            {"terms", terms_view(visit, visit.problem, own)},
            {"teachers_word", teachers_word_view(visit)},
            {"earlier", attempts_view(own)},
            {"form", random_token()},
            {"draft_key", fmt::format("{} {} {}", site.title, visit.account.id, visit.problem)},
            {"may_try", visit.may_see(Subject::teachers_own)}};
  if (visit.opening.problem) {
    add_statement(view, visit);
    add_editor(view, visit, own);
  } else {
    // A deadline does not wait for the problem to be mended.
    for (const char* part : {"has_languages", "statement", "is_missing", "has_pdf", "has_files",
                             "files_fault", "has_editor", "wanted", "may_try"})
      view[part] = false;
    view["fault"] = visit.may_see(Subject::teachers_own)
                        ? visit.opening.fault
                        : "This problem cannot be opened at the moment. Please tell your teacher. "
                          "What you hand in is kept, with its time.";
  }
  return page_response(
      visit, {.title = title,
              .body = render_for(visit, page, std::move(view)),
              .assets = {"katex.css", "statement.css", "codemirror.css", "editor.css", "katex.js",
                         "statement.js", "codemirror.js", "editor.js"},
              .is_wide = true});
}

http::Response statement_pdf(const Visit& visit) {
  const std::optional<fs::path>& pdf = chosen_statement(visit).pdf;
  if (!pdf) return redirect(problem_path(visit.problem));
  return {.media_type = "application/pdf", .file = std::make_shared<Fd>(Fd::open(*pdf))};
}

http::Response starting_files(const Visit& visit) {
  std::vector<ZipEntry> entries;
  for (const auto& [name, file] : visit.open_problem().starting_files())
    entries.push_back({visit.problem + '/' + name, file, is_executable(file)});
  return zip_download(visit, visit.problem, std::move(entries));
}

}  // namespace judge::server
