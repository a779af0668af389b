// Asking for a rejudge, seeing what it would change, and applying or discarding it.
#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "render/points.hpp"
#include "server/jury/submission_list.hpp"

namespace judge::server::jury {
namespace {

constexpr std::size_t most_previewed = 200;

std::string standing_text(const ContestView& contest, const TeamStanding& standing) {
  if (contest.ranks_by_score()) return count_of_points(standing.score);
  return fmt::format("{} solved, {} min", standing.solved, standing.penalty.count());
}

Json rank_changes_view(const ContestView& contest) {
  Scoreboard before = contest.scoreboard();
  std::ranges::sort(before.rows, {}, &TeamStanding::team);
  Json rows = Json::array();
  for (const Scoreboard after = contest.scoreboard_after_rejudge();
       const TeamStanding& later : after.rows) {
    const TeamStanding& earlier = before.rows.at(later.team);
    const std::string from = standing_text(contest, earlier);
    const std::string to = standing_text(contest, later);
    if (earlier.rank == later.rank && from == to) continue;
    rows.push_back({{"team", after.teams.at(later.team)->shown_name()},
                    {"rank", earlier.rank},
                    {"new_rank", earlier.rank == later.rank ? Json() : Json(later.rank)},
                    {"result", from},
                    {"new_result", from == to ? "" : to}});
  }
  return rows;
}

std::ptrdiff_t count_done(std::span<const ShownSubmission> included) {
  return std::ranges::count_if(included, &Rejudging::is_done, &ShownSubmission::rejudging);
}

Json preview_view(const ContestView& contest, std::span<const ShownSubmission> included) {
  if (included.empty()) return {};
  std::vector<ShownSubmission> changing;
  std::vector<ShownSubmission> failed;
  std::ranges::copy_if(included, std::back_inserter(changing), would_change);
  std::ranges::copy_if(included, std::back_inserter(failed), has_failed_rejudge);
  const Rejudging* latest = std::ranges::max(included, {}, [](const auto& one) {
                              return one.rejudging->asked;
                            }).rejudging;
  Json ranks = changing.empty() ? Json::array() : rank_changes_view(contest);
  const bool has_ranks = !ranks.empty();
  return {{"done", count_done(included)},
          {"total", included.size()},
          {"seen", stamp_of(latest->asked)},
          {"changing_count", count_of(changing.size(), "verdict")},
          {"changing", submissions_view(contest, changing, most_previewed)},
          {"has_more_changing", changing.size() > most_previewed},
          {"failed_count", count_of(failed.size(), "submission")},
          {"failed", submissions_view(contest, failed, most_previewed)},
          {"has_more_failed", failed.size() > most_previewed},
          {"has_ranks", has_ranks},
          {"ranks", std::move(ranks)}};
}

Instant previewed_until(const Visit& visit) {
  return stamp_in(visit, "seen").value_or(visit.contest->horizon());
}

}  // namespace

http::Response rejudge_page(const Visit& visit) {
  static const HtmlTemplate page(
#include "server/jury/embedded/rejudge.html.inc"
      , list_partials());
  std::vector<ShownSubmission> included;
  std::size_t unjudged = 0;
  std::size_t held = 0;
  for (const ShownSubmission& one : visit.contest->submissions()) {
    if (one.rejudging == nullptr) {
      if (one.is_held) ++held;
    } else if (one.judgements.empty()) {
      ++unjudged;
    } else {
      included.push_back(one);
    }
  }
  Json preview = preview_view(*visit.contest, included);
  // A preview that can be applied stands still, so that its button means what has been read.
  const bool is_complete =
      unjudged == 0 && !included.empty() && count_done(included) == std::ssize(included);
  return jury_page(visit, "Rejudge", page,
                   {{"is_complete", is_complete},
                    {"preview", std::move(preview)},
                    {"unjudged", unjudged > 0 ? count_of(unjudged, "submission") : ""},
                    {"held", held > 0 ? count_of(held, "submission") : ""},
                    {"choices", choices_view(visit)}});
}

http::Response ask_rejudge(const Visit& visit) {
  std::vector<SubmissionId> ids;
  for (const ShownSubmission& one : chosen_submissions(visit)) ids.push_back(one.id);
  visit.site.contest->ask_rejudge(ids);
  visit.site.queue.resume_rejudge();
  const bool is_one = !visit.request.field("submission").empty();
  return redirect(is_one ? "/jury" + submission_path(ids.front()) : "/jury/rejudge");
}

http::Response apply_rejudge(const Visit& visit) {
  visit.site.contest->apply_rejudge(previewed_until(visit));
  return redirect("/jury/rejudge");
}

http::Response discard_rejudge(const Visit& visit) {
  visit.site.contest->discard_rejudge(previewed_until(visit));
  return redirect("/jury/rejudge");
}

}  // namespace judge::server::jury
