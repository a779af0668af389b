#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "classroom/report/mark_sum.hpp"
#include "server/pages/editor_files.hpp"
#include "server/pages/pages.hpp"
#include "server/pages/statement_view.hpp"
#include "server/pages/terms.hpp"
#include "server/state/decisions.hpp"
#include "server/state/secrets.hpp"
#include "server/web/attempts.hpp"
#include "server/web/responses.hpp"

namespace judge::server {
namespace {

constexpr Bytes largest_offered_sample = kib(4);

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
      , site_partials(
            {attempts_partial(), statement_partial(), editor_partial(), chooser_partial()}));
  Site& site = visit.site;
  const std::vector<Submission> own =
      only_to(visit.problem, submissions_by(site.database, visit.account.id));
  const std::string title = site.catalogue.listing(visit.problem).title;
  Json view{{"about", statement_view(visit, title)},
            {"path", problem_path(visit.problem)},
            {"terms", terms_view(visit, visit.problem, own)},
            {"teachers_word", teachers_word_view(visit)},
            {"earlier", attempts_view(own)},
            {"form", random_token()},
            {"draft_key", fmt::format("{} {} {}", site.title, visit.account.id, visit.problem)},
            {"may_try", visit.may_see(Subject::teachers_own)}};
  if (visit.opening.problem) {
    add_editor(view, visit, own);
  } else {
    // A deadline does not wait for the problem to be mended.
    for (const char* part : {"has_editor", "wanted", "may_try"}) view[part] = false;
  }
  return page_response(visit, {.title = title,
                               .body = render_for(visit, page, std::move(view)),
                               .assets = problem_assets(true),
                               .is_wide = true});
}

}  // namespace judge::server
