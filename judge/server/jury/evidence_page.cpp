// One submission with all that is known of it, and its verdict by hand.
#include <nlohmann/json.hpp>

#include "server/contest/contest_store.hpp"
#include "server/jury/submission_list.hpp"
#include "server/pages/result_details.hpp"
#include "server/pages/sources_view.hpp"
#include "server/state/clock.hpp"

namespace judge::server::jury {
namespace {

Json findings_view(const Visit& visit, const std::optional<Judgement>& judgement,
                   std::string_view heading) {
  if (!judgement) return {};
  Catalogue& catalogue = visit.site.catalogue;
  const auto open =
      catalogue.contains(visit.problem) ? catalogue.latest(visit.problem).problem : nullptr;
  const bool has_result = judgement->result && judgement->status != Status::judge_error;
  const Submission as_judged{.is_queued = false,
                             .verdict = has_result ? judgement->result->verdict : Verdict::JE,
                             .test_points = judgement->test_points,
                             .test_maximum = judgement->test_maximum};
  Json view = details_view(open ? &open->problem() : nullptr, as_judged, *judgement);
  view["heading"] = heading;
  view["looks_for_cause"] = false;
  return view;
}

Json history_view(const ContestView& contest, const ShownSubmission& submission) {
  Json rows = Json::array();
  for (const ContestJudgement& one : submission.judgements) {
    std::string how = rows.empty() ? "judged" : "rejudged";
    if (one.is_overruling) how = "given by hand";
    if (is_outdated(contest, submission.problem, one)) how += ", on tests that have changed since";
    rows.push_back({{"time", moment_text(contest, one.changed)},
                    {"badge", verdict_view(one)},
                    {"how", how},
                    {"run_time", one.max_run_time ? to_string(*one.max_run_time) : ""}});
  }
  return rows;
}

Json verdicts_by_hand(const ContestView& contest) {
  Json options = Json::array();
  for (const Verdict verdict : contest_verdicts) {
    if (verdict != Verdict::AC || !contest.ranks_by_score())
      options.push_back({{"value", to_string(verdict)}, {"text", describe(verdict)}});
  }
  return options;
}

std::string stage_of(const Visit& visit, const ShownSubmission& submission) {
  const bool awaits_rejudge = submission.rejudging && !submission.rejudging->is_done;
  if (!is_waiting(submission) && !awaits_rejudge) return "";
  if (awaits_rejudge) return "Being judged again";
  return visit.site.queue.progress_of(submission.id) ? "Judging" : "Waiting for its turn";
}

}  // namespace

http::Response evidence_page(const Visit& visit) {
  static const HtmlTemplate page(
#include "server/jury/embedded/evidence.html.inc"
      , contest_partials(details_partials({sources_partial()})));
  const ContestView& contest = *visit.contest;
  Database& database = visit.site.database;
  const ShownSubmission submission = contest.submission(visit.submission->id).value();
  Json view = submission_view(contest, submission);
  view.update({{"team_id", http::percent_encoded(submission.team)},
               {"sent", instant_text(submission.time)},
               {"counts", submission.counts},
               {"entry_point", submission.entry_point},
               {"is_held", submission.is_held},
               {"stage", stage_of(visit, submission)},
               {"history", history_view(contest, submission)},
               {"has_history", !submission.judgements.empty()},
               {"details",
                findings_view(visit, judgement_of(database, submission.id), "What judging found")},
               {"rejudged", findings_view(visit, rejudged_of(database, submission.id),
                                          "What the rejudge found")},
               {"verdicts", verdicts_by_hand(contest)}});
  add_sources(view, submission.id, files_of(database, submission.id));
  return jury_page(visit, fmt::format("Submission {}", submission.id), page, std::move(view));
}

http::Response give_verdict(const Visit& visit) {
  const std::optional<Verdict> verdict = parse_verdict(visit.request.field("verdict"));
  if (!verdict) throw Refusal(400, "Choose a verdict.");
  const ShownSubmission submission = visit.contest->submission(visit.submission->id).value();
  const ContestJudgement* present = submission.judgement();
  const bool is_given = present != nullptr && present->is_overruling &&
                        present->verdict == verdict && submission.rejudging == nullptr;
  if (!is_given) visit.site.contest->overrule(submission.id, *verdict);
  return redirect("/jury" + submission_path(submission.id));
}

}  // namespace judge::server::jury
