#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "render/html/result_views.hpp"
#include "server/pages/pages.hpp"
#include "server/pages/result_details.hpp"
#include "server/pages/sources_view.hpp"
#include "server/pages/terms.hpp"
#include "server/state/clock.hpp"
#include "server/state/decisions.hpp"
#include "server/teaching/teaching.hpp"
#include "server/web/attempts.hpp"
#include "server/web/responses.hpp"

namespace judge::server {
namespace {

Json waiting_view(const Visit& visit, const std::optional<LiveProgress>& progress) {
  const Submission& submission = *visit.submission;
  const bool shows_cases = visit.may_see(Subject::teachers_own) && !visit.site.is_for_class() &&
                           !submission.is_trial && visit.opening.problem;
  std::string stage = progress ? "Judging" : "Waiting for its turn";
  if (submission.status) stage = "It is being judged again. This is the earlier result.";
  return {{"stage", stage},
          {"is_receipt", visit.account.role == Role::student && !submission.status},
          {"cells", shows_cases ? cells_view(visit.opening.problem->problem(),
                                             progress.value_or(LiveProgress()))
                                : Json()}};
}

// What `grade` would write on the student's feedback page.
std::string feedback_for_student(const Visit& visit, const Judgement& judgement) {
  const OpenProblem& open = *visit.opening.problem;
  Database& database = visit.site.database;
  Student student =
      student_of(database, open.problem(), *visit.student, *visit.submission, judgement,
                 adjustment_of(database, visit.student->id, visit.problem));
  Marker(open.classroom().problems, {}).mark(student);
  return feedback_body_html(open.classroom(), student, {&judgement.feedback, 1});
}

std::vector<std::string> remarks_on_attempt(const Visit& visit, const Judgement& judgement) {
  std::vector<std::string> remarks;
  if (!visit.opening.problem) {
    remarks.emplace_back("The result cannot be shown until the teacher has mended the problem.");
  } else if (judgement.result && judgement.problem_digest != visit.opening.problem->digest()) {
    remarks.emplace_back("The problem has been changed since this was judged.");
  }
  if (visit.account.role != Role::student || !visit.site.catalogue.contains(visit.problem))
    return remarks;
  const std::vector<Submission> own =
      only_to(visit.problem, submissions_by(visit.site.database, visit.account.id));
  if (!judgement.was_run && judgement.status != Status::judge_error &&
      std::ranges::any_of(own, &Submission::was_run)) {
    remarks.emplace_back("Nothing in this was run, so it does not replace your other work.");
  }
  const Json terms = terms_view(visit, visit.problem, own);
  const std::string attempts = terms["attempts"];
  if (!attempts.empty()) {
    remarks.push_back(fmt::format("{}You have {}.",
                                  visit.submission->uses_attempt ? "" : "This used no attempt. ",
                                  attempts));
  }
  return remarks;
}

}  // namespace

http::Response submission_page(const Visit& visit) {
  static const HtmlTemplate page(
#include "server/pages/embedded/submission.html.inc"
      , site_partials(details_partials({sources_partial()})));
  Site& site = visit.site;
  const Submission& submission = *visit.submission;
  const std::optional<LiveProgress> progress = site.queue.progress_of(submission.id);
  const bool is_served = site.catalogue.contains(visit.problem);
  const std::string title = is_served ? site.catalogue.listing(visit.problem).title : visit.problem;
  const bool is_teacher = visit.may_see(Subject::teachers_own);
  const bool is_for_mark = site.is_for_class() && !submission.is_trial;
  Json view{{"title", title},
            {"problem_path", is_served ? problem_path(visit.problem) : ""},
            {"time", clock_text_with_zone(submission.clock_time)},
            {"is_trial", submission.is_trial},
            {"is_live", submission.is_queued || (progress && !is_for_mark)},
            {"waiting", submission.is_queued ? waiting_view(visit, progress) : Json()}};
  for (const char* part : {"feedback", "unjudged", "remarks", "details", "panel"})
    view[part] = nullptr;

  const auto judgement =
      submission.status ? judgement_of(site.database, submission.id) : std::nullopt;
  if (judgement && is_for_mark) {
    if (visit.opening.problem) view["feedback"] = feedback_for_student(visit, *judgement);
    if (!is_teacher) view["unjudged"] = judgement->why_not_judged;
    view["remarks"] = remarks_on_attempt(visit, *judgement);
  }
  if (judgement && is_teacher) {
    const auto& open = visit.opening.problem;
    view["details"] = details_view(open ? &open->problem() : nullptr, submission, *judgement);
    view["details"]["heading"] = is_for_mark           ? "All that was found"
                                 : submission.is_trial ? "Your own input"
                                                       : "Result";
    view["details"]["looks_for_cause"] = progress && progress->looks_for_cause;
  }
  const bool has_panel =
      is_teacher && visit.student->role == Role::student && visit.opening.problem;
  if (has_panel) view["panel"] = marking_panel_html(visit);
  add_sources(view, submission.id,
              judgement && !judgement->files.empty() ? judgement->files
                                                     : files_of(site.database, submission.id));
  return page_response(
      visit,
      {.title = title, .body = render_for(visit, page, std::move(view)), .is_wide = has_panel});
}

http::Response sent_files(const Visit& visit) {
  std::vector<NamedFile> files = files_of(visit.site.database, visit.submission->id);
  std::erase_if(files, [](const NamedFile& file) { return file.name.empty(); });
  if (files.size() == 1)
    return download(fs::path(files.front().name).filename().native(),
                    std::move(files.front().content));
  std::vector<ZipEntry> entries;
  entries.reserve(files.size());
  for (NamedFile& file : files) entries.push_back({printable(file.name), std::move(file.content)});
  return zip_download(visit, fmt::format("{}-{}", visit.problem, visit.submission->id),
                      std::move(entries));
}

}  // namespace judge::server
