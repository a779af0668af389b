// How the class stands on one problem, and rejudging it.
#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "server/state/clock.hpp"
#include "server/state/decisions.hpp"
#include "server/teaching/attention.hpp"
#include "server/teaching/teacher_pages.hpp"
#include "server/web/attempts.hpp"
#include "server/web/responses.hpp"

namespace judge::server {
namespace {

Json standing_row(const Visit& visit, const Listing& listing, const Standing& standing) {
  const std::string_view query = query_for(counting_of(visit));
  const std::optional<Submission>& counted = standing.counted;
  std::string attempts =
      std::to_string(std::ranges::count(standing.attempts, true, &Submission::uses_attempt));
  if (const auto allowed = attempts_left(listing, standing.adjustment, 0))
    attempts += fmt::format(" of {}", *allowed);
  const int days = standing.student.work.front().days_late;
  return {{"name", standing.account.name},
          {"login", login_beside_name(standing.account)},
          {"path", student_path(visit.problem, standing.account.id).append(query)},
          {"attempts", attempts},
          {"is_extended", standing.adjustment.extension_days > 0},
          {"late", days > 0 ? count_of(days, "day") + " late" : ""},
          {"counted", counted ? Json{{"path", submission_path(counted->id).append(query)},
                                     {"time", clock_text(counted->clock_time)},
                                     {"badge", outcome_view(*counted)}}
                              : Json()},
          {"tests", counted ? tests_figure(*counted) : ""},
          {"mark", mark_text(standing.student.score)},
          {"remark", remark_on_mark(standing)}};
}

// Otherwise a broken problem would turn every result into a judge error.
void require_working_problem(const Visit& visit, std::span<const Submission> submissions) try {
  const std::shared_ptr<const OpenProblem> open = visit.site.catalogue.open(visit.problem);
  const auto is_graded = [](const Submission& one) { return one.status == Status::graded; };
  const auto graded = std::ranges::find_if(submissions, is_graded);
  if (graded == submissions.end()) return;
  Observer silent;
  const std::unique_ptr<Engine> engine = visit.site.engines.fresh(silent);
  CaseJudge case_judge(open->problem(), engine->sandbox, engine->toolchain, engine->cache);
  open->require_sound(*engine, case_judge,
                      judgement_of(visit.site.database, graded->id).value().language);
} catch (const Error& fault) {
  throw Refusal(
      409, fmt::format("Nothing was rejudged, because the problem is broken.\n{}", fault.what()));
}

}  // namespace

http::Response class_page(const Visit& visit) {
  static const HtmlTemplate page(
#include "server/teaching/embedded/class.html.inc"
      , site_partials());
  const std::vector<Standing> standings = standings_for(visit);
  const Listing listing = visit.site.catalogue.listing(visit.problem);
  Json rows = Json::array();
  std::size_t handed_in = 0;
  std::size_t marked = 0;
  std::size_t waiting = 0;
  for (const Standing& standing : standings) {
    rows.push_back(standing_row(visit, listing, standing));
    handed_in += standing.counted ? 1 : 0;
    marked += standing.student.score ? 1 : 0;
    waiting += std::ranges::count(standing.attempts, true, &Submission::is_queued);
  }
  Json attention = attention_view(visit, standings);
  const Counting counting = counting_of(visit);
  Json view{{"title", listing.title},
            {"class_path", class_path(visit.problem)},
            {"statement_path", problem_path(visit.problem)},
            {"deadline", listing.due ? clock_text_with_zone(listing.due->last_second) : ""},
            {"is_released", is_released(visit.site.database, visit.problem)},
            {"count", to_string(counting)},
            {"is_best", counting == Counting::best},
            {"query", query_for(counting)},
            {"maximum", mark_text(visit.open_problem().classroom().maximum)},
            {"enrolled", standings.size()},
            {"handed_in", handed_in},
            {"marked", marked},
            {"waiting", waiting},
            {"has_attention", !attention.empty()}};
  view["attention"] = std::move(attention);
  view["rows"] = std::move(rows);
  return teachers_page(visit, listing.title, render_for(visit, page, std::move(view)));
}

http::Response rejudge_class(const Visit& visit) {
  const std::string_view which = visit.request.field("which");
  if (which != "all" && which != "errors") throw Refusal(400, "Say which submissions to rejudge.");
  const std::string_view query = query_for(counting_of(visit));
  std::vector<Submission> submissions = submissions_to(visit.site.database, visit.problem);
  if (which == "errors")
    std::erase_if(submissions,
                  [](const Submission& one) { return one.status != Status::judge_error; });
  // The newest are the likeliest to count.
  std::ranges::reverse(submissions);
  require_working_problem(visit, submissions);
  visit.site.queue.rejudge(submissions);
  return redirect(class_path(visit.problem).append(query));
}

http::Response rejudge_submission(const Visit& visit) {
  const std::string_view query = query_for(counting_of(visit));
  const std::span<const Submission> one(&*visit.submission, 1);
  require_working_problem(visit, one);
  visit.site.queue.rejudge(one);
  return redirect(submission_path(visit.submission->id).append(query));
}

}  // namespace judge::server
