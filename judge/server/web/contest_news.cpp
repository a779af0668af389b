#include "server/web/contest_news.hpp"

#include <nlohmann/json.hpp>

#include "server/web/contest_parts.hpp"
#include "server/web/responses.hpp"

namespace judge::server {
namespace {

Json milliseconds_of(std::optional<Instant> instant) {
  if (!instant) return {};
  return std::chrono::floor<ContestTime>(instant->time_since_epoch()).count();
}

// The jury's news is what teams write, and the others' what the jury does.
Json latest_word_view(const ContestView& contest) {
  std::optional<ShownClarification> latest;
  for (ShownClarification& one : contest.clarifications()) {
    if (one.from.empty() != contest.is_jury() &&
        (!latest || one.shown_since >= latest->shown_since))
      latest = std::move(one);
  }
  if (!latest) return {};
  return {{"stamp", milliseconds_of(latest->shown_since)},
          {"path", contest.is_jury() ? "/jury/clarifications" : "/clarifications"},
          {"what", contest.is_jury()       ? "question"
                   : latest->reply_to != 0 ? "answer"
                   : latest->to.empty()    ? "announcement"
                                           : "message"}};
}

Json latest_verdict_view(const ContestView& contest) {
  std::optional<ShownSubmission> latest;
  for (const ShownSubmission& one : contest.own_submissions()) {
    if (one.judgement() && (!latest || one.judgement()->changed >= latest->judgement()->changed))
      latest = one;
  }
  const ContestProblem* problem = latest ? contest.problem(latest->problem) : nullptr;
  if (problem == nullptr) return {};
  return {{"stamp", milliseconds_of(latest->judgement()->changed)},
          {"path", (contest.is_jury() ? "/jury" : "") + submission_path(latest->id)},
          {"label", problem->label},
          {"badge", verdict_view(*latest)}};
}

}  // namespace

std::string news_html(const Visit& visit) {
  static const HtmlTemplate news(
#include "server/web/embedded/news.html.inc"
      , site_partials());
  const ContestView& contest = visit.contest.value();
  const Schedule& schedule = contest.schedule();
  return render_for(visit, news,
                    {{"reader", fmt::format("{} {}", contest.rules().id, visit.account.id)},
                     {"now", milliseconds_of(contest.now())},
                     {"start", milliseconds_of(schedule.times.start)},
                     {"end", milliseconds_of(schedule.end())},
                     {"word", latest_word_view(contest)},
                     {"result", latest_verdict_view(contest)}});
}

}  // namespace judge::server
