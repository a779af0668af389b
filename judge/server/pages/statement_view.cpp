#include "server/pages/statement_view.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "server/pages/pages.hpp"
#include "server/web/responses.hpp"

namespace judge::server {
namespace {

const ShownStatement& chosen_statement(const Visit& visit) {
  const std::vector<ShownStatement>& all = visit.open_problem().statements();
  const auto found =
      std::ranges::find(all, visit.request.field("language"), &ShownStatement::language);
  return found == all.end() ? all.front() : *found;
}

// The cause may give something away, and so is only for those who can mend it.
std::string fault_text(const Visit& visit, const std::string& cause, std::string_view effect) {
  if (cause.empty() || visit.may_see(Subject::teachers_own)) return cause;
  return fmt::format("{}. Please tell {}.", effect, visit.site.staff());
}

}  // namespace

std::pair<std::string_view, std::string_view> statement_partial() {
  return {
      "statement",
#include "server/pages/embedded/statement.html.inc"
  };
}

Json statement_view(const Visit& visit, const std::string& title) {
  Json view{{"title", title}, {"path", problem_path(visit.problem)}};
  const bool is_teacher = visit.may_see(Subject::teachers_own);
  if (!visit.opening.problem) {
    for (const char* part :
         {"has_languages", "statement", "is_missing", "has_pdf", "has_files", "files_fault"})
      view[part] = false;
    view["fault"] =
        fault_text(visit, visit.opening.fault, "This problem cannot be opened at the moment") +
        (visit.account.role == Role::student ? " What you hand in is kept, with its time." : "");
    return view;
  }
  const OpenProblem& open = *visit.opening.problem;
  const ShownStatement& shown = chosen_statement(visit);
  view["statement"] = shown.html;
  view["encoded"] = http::percent_encoded(shown.language);
  view["is_missing"] = open.problem().statements.empty();
  view["has_pdf"] = shown.pdf.has_value();
  view["fault"] = is_teacher && !visit.opening.fault.empty()
                      ? visit.opening.fault
                      : fault_text(visit, shown.fault, "The statement cannot be shown");
  for (const ShownStatement& one : open.statements()) {
    view["languages"].push_back({{"code", one.language},
                                 {"encoded", http::percent_encoded(one.language)},
                                 {"is_shown", &one == &shown}});
  }
  view["has_languages"] = view["languages"].size() > 1;
  view["has_files"] = !open.starting_files().empty();
  view["files_name"] = visit.contest ? "attachments" : "files to start from";
  view["files_fault"] =
      fault_text(visit, open.starting_fault(), "The files to start from cannot be given out");
  return view;
}

std::vector<std::string> problem_assets(bool has_editor) {
  std::vector<std::string> assets{"katex.css", "statement.css", "katex.js", "statement.js"};
  if (has_editor)
    assets.insert(assets.end(), {"codemirror.css", "editor.css", "codemirror.js", "editor.js"});
  return assets;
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
