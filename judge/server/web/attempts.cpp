#include "server/web/attempts.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "classroom/report/mark_sum.hpp"
#include "render/html/result_views.hpp"
#include "server/state/clock.hpp"
#include "server/web/responses.hpp"

namespace judge::server {

Student student_of(Database& database, const Problem& problem, const Account& account,
                   const Submission& submission, const Judgement& judgement,
                   const Adjustment& adjustment) {
  Work work{.status = judgement.status,
            .why_not_judged = judgement.why_not_judged,
            .language = judgement.language,
            .judge_error = judgement.judge_error,
            .test_points = judgement.test_points};
  for (const NamedFile& file : judgement.files) work.files.push_back(file.name);
  if (judgement.result) {
    work.result.emplace(*judgement.result, [&database, id = submission.id] {
      // A rejudge may have left it without one since.
      return judgement_of(database, id).value().result.value_or(SubmissionResult{Verdict::JE});
    });
  }
  for (const ManualItem& item : manual_items_of(problem)) {
    const auto given = adjustment.hand_points.find(item.heading);
    // Points above an item's maximum were given before that was lowered, and are wanted anew.
    const bool counts = given != adjustment.hand_points.end() && given->second <= item.points;
    work.hand_points.push_back(counts ? std::optional(given->second) : std::nullopt);
  }
  return {.id = account.roster_id,
          .name = account.name,
          .handed_in_at = submission.clock_time,
          .notes = judgement.notes,
          .work = {std::move(work)},
          .override_mark = adjustment.override_mark,
          .extension_days = adjustment.extension_days,
          .comment = adjustment.comment};
}

std::optional<std::size_t> attempts_left(const Listing& listing, const Adjustment& adjustment,
                                         std::size_t used) {
  if (!listing.attempts) return std::nullopt;
  const auto allowed = static_cast<std::size_t>(*listing.attempts) + adjustment.extra_attempts;
  return allowed - std::min(allowed, used);
}

std::optional<std::int64_t> deadline_of(const Listing& listing, const Adjustment& adjustment) {
  if (!listing.due) return std::nullopt;
  return extended_deadline(*listing.due, adjustment.extension_days);
}

std::pair<std::string_view, std::string_view> attempts_partial() {
  return {
      "attempts",
#include "server/web/embedded/attempts.html.inc"
  };
}

Json outcome_view(const Submission& submission) {
  const auto plain = [](std::string_view label) {
    return Json{{"letter", "-"}, {"verdict", label}};
  };
  if (submission.is_queued) return plain(submission.status ? "Judging again" : "Judging");
  if (!submission.verdict) return plain("Not judged");
  if (submission.verdict == Verdict::AC && !submission.is_solution())
    return plain(submission.test_points > 0 ? "Part of the points" : "No points");
  return badge_view(*submission.verdict);
}

std::string tests_figure(const Submission& submission) {
  return submission.test_points ? figure_of(submission.test_points, submission.test_maximum) : "";
}

Json attempts_view(std::span<const Submission> submissions, Site* site) {
  if (submissions.empty()) return {};
  const std::size_t shown = std::min<std::size_t>(submissions.size(), 200);
  Json rows = Json::array();
  for (auto one = submissions.rbegin(); rows.size() < shown; ++one) {
    const bool has_title = site != nullptr && site->catalogue.contains(one->problem);
    rows.push_back(
        {{"path", submission_path(one->id)},
         {"time", clock_text(one->clock_time)},
         {"problem", has_title ? site->catalogue.listing(one->problem).title : one->problem},
         {"badge", outcome_view(*one)},
         {"tests", tests_figure(*one)}});
  }
  const auto has_points = [](const Submission& one) { return one.test_points.has_value(); };
  return {{"rows", std::move(rows)},
          {"names_problems", site != nullptr},
          {"has_points", std::ranges::any_of(submissions, has_points)},
          {"left_out",
           shown < submissions.size() ? count_of(submissions.size() - shown, "submission") : ""}};
}

}  // namespace judge::server
