#include <nlohmann/json.hpp>

#include "render/html/result_views.hpp"
#include "render/points.hpp"
#include "server/pages/sources_view.hpp"
#include "server/team/team_pages.hpp"
#include "server/web/contest_parts.hpp"
#include "server/web/responses.hpp"

namespace judge::server {
namespace {

// The feedback is all of a stored judgement that a team may see.
Json team_evidence_view(const ContestView& contest, const Feedback& feedback) {
  Json failures = Json::array();
  for (const CaseResult& test : feedback.released) {
    if (test.failed()) failures.push_back(case_view(test));
  }
  return {{"diagnostics", block_view("Compiler messages", feedback.diagnostics)},
          {"groups", contest.ranks_by_score() ? groups_view(feedback.groups) : Json()},
          {"failures", std::move(failures)}};
}

std::string revision_text(const ShownSubmission& submission) {
  const auto& all = submission.judgements;
  const bool is_by_hand = all.back().is_overruling;
  if (all.size() == 1) return is_by_hand ? "The jury gave this verdict." : "";
  return fmt::format("{} Before that it had: {}.",
                     is_by_hand ? "The jury gave this verdict." : "This was judged again.",
                     verdict_view(all[all.size() - 2])["verdict"].get<std::string>());
}

Json team_result_view(const Visit& visit, const ShownSubmission& submission) {
  const ContestJudgement* given = submission.judgement();
  if (given == nullptr) return {};
  const ContestView& contest = *visit.contest;
  const auto stored =
      given->is_overruling ? std::nullopt : judgement_of(visit.site.database, submission.id);
  const ContestProblem* problem = contest.problem(submission.problem);
  const ProblemFacts* facts = problem != nullptr ? contest.facts_of(*problem) : nullptr;
  Json evidence = stored ? team_evidence_view(contest, stored->feedback) : Json();
  const bool failed_hidden = stored && evidence["failures"].empty() &&
                             given->verdict != Verdict::AC && given->verdict != Verdict::CE;
  const bool has_maximum = given->score && facts != nullptr && facts->max_score;
  return {{"badge", verdict_view(*given)},
          {"maximum", has_maximum ? points_figure(*facts->max_score) : ""},
          {"revision", revision_text(submission)},
          {"failed_hidden", failed_hidden},
          {"findings", std::move(evidence)}};
}

// A replay has no jury to mend it, and its problems are the learner's own files.
Json replay_fault_view(const Visit& visit, const ShownSubmission& submission) {
  if (!visit.contest->is_replay() || submission.judgement() != nullptr) return {};
  const auto stored = judgement_of(visit.site.database, submission.id);
  return stored ? block_view("What went wrong", stored->judge_error) : Json();
}

}  // namespace

http::Response team_submission(const Visit& visit) {
  static const HtmlTemplate page(
#include "server/team/embedded/submission.html.inc"
      , team_partials());
  const ContestView& contest = visit.contest.value();
  const SubmissionId id = visit.submission->id;
  if (contest.is_jury()) return redirect("/jury" + submission_path(id));
  const ShownSubmission submission = contest.submission(id).value();
  const ContestProblem* problem = contest.problem(submission.problem);
  Json view{{"problem", problem != nullptr ? label_view(*problem) : Json()},
            {"time", moment_text(contest, submission.time)},
            {"language", language_name(contest, submission.language)},
            {"entry_point", submission.entry_point},
            {"is_practice", !submission.counts},
            {"fault", replay_fault_view(visit, submission)},
            {"result", team_result_view(visit, submission)}};
  add_sources(view, id, files_of(visit.site.database, id));
  return page_response(visit, {.title = fmt::format("Submission {}", id),
                               .body = render_for_team(visit, page, std::move(view))});
}

}  // namespace judge::server
