// One student's page for a problem, and the panel beside the source of an attempt.
#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "server/pages/pages.hpp"
#include "server/state/clock.hpp"
#include "server/state/decisions.hpp"
#include "server/teaching/adjustment_form.hpp"
#include "server/teaching/attention.hpp"
#include "server/teaching/teacher_pages.hpp"
#include "server/teaching/teaching.hpp"
#include "server/web/attempts.hpp"
#include "server/web/responses.hpp"

namespace judge::server {
namespace {

Standing standing_of_visited(const Visit& visit) {
  Database& database = visit.site.database;
  std::vector<Submission> attempts = submissions_by(database, visit.student->id);
  std::erase_if(attempts, [&](const Submission& one) { return one.problem != visit.problem; });
  return standing_of(database, visit.open_problem().classroom(), *visit.student,
                     adjustment_of(database, visit.student->id, visit.problem), std::move(attempts),
                     counting_of(visit));
}

Json marking_view(const Visit& visit, const Standing& standing, AdjustmentForm::Kind kind) {
  const Counting counting = counting_of(visit);
  const std::optional<Submission>& counted = standing.counted;
  return {{"name", standing.account.name},
          {"login", login_beside_name(standing.account)},
          {"class_path", class_path(visit.problem)},
          {"student_path", student_path(visit.problem, standing.account.id)},
          {"count", to_string(counting)},
          {"query", query_for(counting)},
          {"counted_path", counted ? submission_path(counted->id) : ""},
          {"counted_time", counted ? clock_text(counted->clock_time) : ""},
          {"doubt", standing.unsettled && !standing.student.score
                        ? why_unsettled(*standing.unsettled, visit.open_problem().problem())
                        : ""},
          {"has_other_points", has_points_from_other_attempt(standing)},
          {"form", AdjustmentForm(visit, kind).view()}};
}

http::Response student_response(const Visit& visit, unsigned status) {
  static const HtmlTemplate page(
#include "server/teaching/embedded/student.html.inc"
      , site_partials({attempts_partial(), AdjustmentForm::partial()}));
  const Standing standing = standing_of_visited(visit);
  const Listing listing = visit.site.catalogue.listing(visit.problem);
  const auto deadline = deadline_of(listing, standing.adjustment);
  const auto left =
      attempts_left(listing, standing.adjustment,
                    std::ranges::count(standing.attempts, true, &Submission::uses_attempt));
  const int days = standing.student.work.front().days_late;
  Json view = marking_view(visit, standing, AdjustmentForm::Kind::terms);
  view.update({{"title", listing.title},
               {"deadline", deadline ? clock_text_with_zone(*deadline) : ""},
               {"left", left ? count_of(*left, "attempt") : ""},
               {"late", days > 0 ? count_of(days, "day") : ""},
               {"score", mark_text(standing.student.score)},
               {"maximum", mark_text(visit.open_problem().classroom().maximum)},
               {"remark", remark_on_mark(standing)},
               {"attempts", attempts_view(standing.attempts)}});
  if (!standing.attempts.empty()) {
    for (Json& row : view["attempts"]["rows"])
      row["path"].get_ref<std::string&>().append(query_for(counting_of(visit)));
  }
  return teachers_page(visit, standing.account.name, render_for(visit, page, std::move(view)),
                       status);
}

std::string once_saved(const Visit& visit, const std::string& path, std::string_view place) {
  const std::string_view query = query_for(counting_of(visit));
  return fmt::format("{}{}{}saved=1#{}", path, query, query.empty() ? '?' : '&', place);
}

// In the order of the class page, to which the last one leads back.
std::string next_to_mark(const Visit& visit) {
  const std::string_view query = query_for(counting_of(visit));
  bool is_past = false;
  for (const Standing& standing : standings_for(visit)) {
    if (is_past && standing.counted)
      return fmt::format("{}{}#first-field", submission_path(standing.counted->id), query);
    is_past = is_past || standing.account.id == visit.student->id;
  }
  return class_path(visit.problem).append(query);
}

}  // namespace

http::Response student_page(const Visit& visit) { return student_response(visit, 200); }

http::Response save_terms(const Visit& visit) {
  const std::string next =
      once_saved(visit, student_path(visit.problem, visit.student->id), "terms");
  const auto failure = AdjustmentForm(visit, AdjustmentForm::Kind::terms).save();
  return failure ? student_response(visit, *failure) : redirect(next);
}

std::string marking_panel_html(const Visit& visit) {
  static const HtmlTemplate panel(
#include "server/teaching/embedded/marking_panel.html.inc"
      , site_partials({AdjustmentForm::partial()}));
  const Standing standing = standing_of_visited(visit);
  Json view = marking_view(visit, standing, AdjustmentForm::Kind::marking);
  view["path"] = submission_path(visit.submission->id);
  view["is_counted"] = standing.counted && standing.counted->id == visit.submission->id;
  return render_for(visit, panel, std::move(view));
}

http::Response save_marking(const Visit& visit) {
  if (visit.student->role != Role::student) throw Refusal(404, "Only a student's work is marked.");
  const std::string here = once_saved(visit, submission_path(visit.submission->id), "source");
  if (const auto failure = AdjustmentForm(visit, AdjustmentForm::Kind::marking).save()) {
    http::Response response = submission_page(visit);
    response.status = *failure;
    return response;
  }
  return redirect(visit.request.field("then") == "next" ? next_to_mark(visit) : here);
}

}  // namespace judge::server
