#include "server/web/contest_parts.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "render/html/result_views.hpp"
#include "render/points.hpp"
#include "server/state/clock.hpp"
#include "server/web/responses.hpp"

namespace judge::server {
namespace {

constexpr std::string_view label_partial =
#include "server/web/embedded/label.html.inc"
    ;
constexpr std::string_view clarification_partial =
#include "server/web/embedded/clarification.html.inc"
    ;

std::string addressee(const ContestView& contest, const std::string& id) {
  if (!contest.is_jury()) return "your team";
  const Team* team = contest.team(id);
  return team == nullptr ? id : team->shown_name();
}

Json message_view(const ContestView& contest, const Clarification& message) {
  std::string heading = message.reply_to == 0 ? "Announcement" : "Answer to all teams";
  if (!message.from.empty()) heading = "Question from " + addressee(contest, message.from);
  if (!message.to.empty()) {
    heading = fmt::format("{} to {}", message.reply_to == 0 ? "Message" : "Answer",
                          addressee(contest, message.to));
  }
  return {{"id", message.id},
          {"heading", heading},
          {"time", moment_text(contest, message.changed)},
          {"text", message.text}};
}

Json thread_view(const ContestView& contest, std::span<const Clarification* const> messages) {
  const Clarification& first = *messages.front();
  const ContestProblem* problem = contest.problem(first.problem);
  Json view = message_view(contest, first);
  view["problem"] = problem == nullptr ? Json() : label_view(*problem);
  view["team_id"] = first.from.empty() ? first.to : first.from;
  view["is_question"] = !first.from.empty();
  view["is_unanswered"] = !messages.back()->from.empty();
  view["replies"] = Json::array();
  for (const Clarification* reply : messages.subspan(1))
    view["replies"].push_back(message_view(contest, *reply));
  return view;
}

}  // namespace

Partials contest_partials(Partials own) {
  own.emplace("label", label_partial);
  own.emplace("clarification", clarification_partial);
  return site_partials(std::move(own));
}

std::string contest_time_text(ContestTime time) {
  const std::chrono::hh_mm_ss parts(std::chrono::floor<std::chrono::seconds>(time));
  return fmt::format("{}{}:{:02}:{:02}", parts.is_negative() ? "-" : "", parts.hours().count(),
                     parts.minutes().count(), parts.seconds().count());
}

std::string moment_text(const ContestView& contest, Instant instant) {
  return contest.schedule().is_running(instant) ? contest_time_text(contest.contest_time(instant))
                                                : clock_text(clock_time_of(instant));
}

std::string language_name(const ContestView& contest, std::string_view code) {
  const auto found = std::ranges::find(contest.languages(), code, &Language::code);
  return found == contest.languages().end() ? std::string(code) : found->name;
}

Json verdict_view(const ShownSubmission& submission) {
  if (const ContestJudgement* judgement = submission.judgement()) return verdict_view(*judgement);
  if (submission.is_held) return {{"letter", "J"}, {"verdict", "Held"}};
  return {{"letter", "-"}, {"verdict", "Pending"}};
}

Json verdict_view(const ContestJudgement& judgement) {
  if (judgement.score && (*judgement.score > 0 || judgement.verdict == Verdict::AC))
    return {{"letter", "S"}, {"verdict", count_of_points(*judgement.score)}};
  return badge_view(judgement.verdict);
}

Json label_view(const ContestProblem& problem) {
  return {{"id", problem.id},
          {"label", problem.label},
          {"name", problem.name},
          {"path", problem_path(problem.id)},
          {"fill", problem.rgb.empty() ? problem.color : problem.rgb},
          {"color", problem.color}};
}

Json clarifications_view(const ContestView& contest) {
  const std::vector<ShownClarification> all = contest.clarifications();
  std::vector<std::vector<const Clarification*>> threads;
  std::map<std::int64_t, std::size_t> thread_of;
  for (const Clarification& one : all) {
    const auto earlier = thread_of.find(one.reply_to);
    const std::size_t place = earlier == thread_of.end() ? threads.size() : earlier->second;
    if (place == threads.size()) threads.emplace_back();
    threads[place].push_back(&one);
    thread_of[one.id] = place;
  }
  std::ranges::sort(threads, std::greater(), [](const auto& one) { return one.back()->id; });
  Json view = Json::array();
  for (const auto& thread : threads) view.push_back(thread_view(contest, thread));
  return view;
}

}  // namespace judge::server
