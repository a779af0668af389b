// The form that submits a program, and what takes it in.
#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "server/pages/editor_files.hpp"
#include "server/state/secrets.hpp"
#include "server/team/team_pages.hpp"
#include "server/web/contest_submit.hpp"
#include "server/web/responses.hpp"
#include "server/web/uploads.hpp"

namespace judge::server {
namespace {

std::vector<const Language*> offered_languages(const Visit& visit) {
  std::vector<const Language*> offered;
  for (const Language& language : visit.contest->languages()) {
    const auto& open = visit.opening.problem;
    if (!language.extensions.empty() && (!open || is_allowed(language, open->problem())))
      offered.push_back(&language);
  }
  return offered;
}

struct EditorStart {
  std::string_view language = "cpp";
  std::string text;
};

// The last program for the problem, or else nothing, in the language that the team used last.
EditorStart editor_start(const Visit& visit, const ContestProblem& problem) {
  const std::vector<ShownSubmission> own = visit.contest->own_submissions();
  if (own.empty()) return {};
  const auto last = std::find_if(own.rbegin(), own.rend(),
                                 [&](const auto& one) { return one.problem == problem.id; });
  if (last == own.rend()) return {own.back().language};
  const std::vector<NamedFile> files = files_of(visit.site.database, last->id);
  return {last->language, files.size() == 1 ? as_editable(files.front().content).value_or("") : ""};
}

}  // namespace

Json submit_form_view(const Visit& visit, const ContestProblem* problem) {
  const EditorStart start = problem != nullptr ? editor_start(visit, *problem) : EditorStart{""};
  Json languages = Json::array();
  for (const Language* language : offered_languages(visit)) {
    languages.push_back({{"code", language->code},
                         {"name", language->name},
                         {"file", editor_file_name(*language)},
                         {"endings", join(language->extensions, " ")},
                         {"has_entry", language->entry != EntryKind::none},
                         {"is_chosen", language->code == start.language}});
  }
  return {{"form", random_token()},
          {"draft_key",
           fmt::format("{} {} {}", visit.contest->rules().id, visit.account.id, visit.problem)},
          {"has_editor", problem != nullptr && !languages.empty()},
          {"languages", std::move(languages)},
          {"source", start.text},
          {"wanted", ""}};
}

http::Response team_submit(const Visit& visit) {
  const http::Request& request = visit.request;
  const ContestView& contest = visit.contest.value();
  const ContestProblem* problem =
      contest.problem(visit.problem.empty() ? request.field("problem") : visit.problem);
  if (problem == nullptr) refuse_files(400, "choose a problem");
  const std::string code(request.field("language"));
  const auto language = std::ranges::find(contest.languages(), code, &Language::code);
  std::string source_name(request.field("name"));
  if (language != contest.languages().end() && !language->extensions.empty())
    source_name = editor_file_name(*language);
  return redirect(submission_path(submit_to_contest(
      visit, {problem->id, files_in(request, source_name.empty() ? "main" : source_name), code,
              std::string(request.field("entry_point"))})));
}

}  // namespace judge::server
