// Teams' questions, the jury's answers, and announcements.
#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "server/jury/jury_pages.hpp"

namespace judge::server::jury {
namespace {

constexpr std::size_t threads_on_a_page = 100;
constexpr std::string_view stock_answer = "No comment; read the statement.";

constexpr std::string_view message_partial =
#include "server/jury/embedded/message.html.inc"
    ;

Partials message_partials() { return contest_partials({{"message", message_partial}}); }

// The last that a team has said in it, or null. `all` are in the order of their ids.
const Clarification* question_in(const Json& thread, std::span<const ShownClarification> all) {
  const Clarification* question = nullptr;
  const auto consider = [&](const Json& message) {
    const auto id = message["id"].get<std::int64_t>();
    const Clarification& one = *std::ranges::lower_bound(all, id, {}, &Clarification::id);
    if (!one.from.empty()) question = &one;
  };
  consider(thread);
  std::ranges::for_each(thread["replies"], consider);
  return question;
}

Json with_question(Json thread, std::span<const ShownClarification> all) {
  const Clarification* question = question_in(thread, all);
  thread["question"] = question == nullptr ? Json()
                                           : Json{{"reply_to", question->id},
                                                  {"to", question->from},
                                                  {"seen", stamp_of(question->changed)}};
  return thread;
}

// For {{>message}}: a form that sends `draft` as it is addressed.
Json message_view(const ContestView& contest, const Clarification& draft) {
  return {{"addressee", draft.to.empty() ? "all teams" : team_name(contest, draft.to)},
          {"reply_to", draft.reply_to},
          {"to", draft.to},
          {"problem", draft.problem},
          {"text", replace_all(draft.text, "\r\n", "\n")},
          {"seen", stamp_of(contest.horizon())}};
}

// Half of the room is left for the answer.
std::string quotation_of(const Clarification& question) {
  const std::string lines = "> " + replace_all(question.text, "\n", "\n> ");
  return shorten(lines, longest_clarification.count / 2) + "\n\n";
}

Json announcement_view(const ContestView& contest) {
  Json view{
      {"seen", stamp_of(contest.horizon())}, {"problems", Json::array()}, {"teams", Json::array()}};
  for (const ContestProblem& one : contest.problems())
    view["problems"].push_back({{"value", one.id}, {"text", problem_title(one)}});
  for (const Team* one : teams_by_name(contest))
    view["teams"].push_back({{"value", one->id}, {"text", one->shown_name()}});
  return view;
}

}  // namespace

http::Response clarifications_page(const Visit& visit) {
  static const HtmlTemplate page(
#include "server/jury/embedded/clarifications.html.inc"
      , contest_partials());
  const std::vector<ShownClarification> all = visit.contest->clarifications();
  Json threads = clarifications_view(*visit.contest);
  auto& ordered = threads.get_ref<Json::array_t&>();
  const auto rest = std::stable_partition(
      ordered.begin(), ordered.end(), [](const Json& one) { return one["is_unanswered"] == true; });
  // Who has waited longest comes first, and a new question moves no button from under the mouse.
  std::reverse(ordered.begin(), rest);
  const std::size_t first = std::clamp<long long>(
      parse_integer(visit.request.field("skip")).value_or(0), 0, std::ssize(ordered));
  const std::size_t end = std::min(ordered.size(), first + threads_on_a_page);
  Json shown = Json::array();
  for (std::size_t i = first; i < end; ++i)
    shown.push_back(with_question(std::move(ordered[i]), all));
  const std::size_t unanswered = rest - ordered.begin();
  return jury_page(visit, "Clarifications", page,
                   {{"threads", std::move(shown)},
                    {"unanswered", unanswered > 0 ? count_of(unanswered, "question") : ""},
                    {"is_later_page", first > 0},
                    {"next", end < ordered.size() ? Json(end) : Json()},
                    {"stock_answer", stock_answer},
                    {"announcement", announcement_view(*visit.contest)}});
}

http::Response question_page(const Visit& visit) {
  static const HtmlTemplate page(
#include "server/jury/embedded/question.html.inc"
      , message_partials());
  const ContestView& contest = *visit.contest;
  const std::int64_t id = parse_integer(visit.request.segments.back()).value_or(0);
  const std::vector<ShownClarification> all = contest.clarifications();
  for (const Json& thread : clarifications_view(contest)) {
    const Clarification* question = thread["id"] == id ? question_in(thread, all) : nullptr;
    if (question == nullptr) continue;
    return jury_page(
        visit, "Answer", page,
        {{"thread", thread},
         {"to_team", message_view(contest, {.to = question->from, .reply_to = question->id})},
         {"to_all",
          message_view(contest, {.reply_to = question->id, .text = quotation_of(*question)})}});
  }
  throw Refusal(404, "There is no such question.");
}

http::Response send_clarification(const Visit& visit) {
  static const HtmlTemplate page(
      R"(<h1>Not sent</h1><p id="refusal" class="alert" role="alert">{{reason}}</p>)"
      "<section>{{#draft}}{{>message}}{{/draft}}</section>",
      message_partials());
  const http::Request& request = visit.request;
  const std::string_view reply_to = request.field("reply_to");
  const Clarification draft{.to = std::string(request.field("to")),
                            .reply_to = reply_to.empty() ? 0 : parse_integer(reply_to).value_or(-1),
                            .problem = std::string(request.field("problem")),
                            .text = std::string(request.field("text"))};
  try {
    visit.site.contest->clarify(draft, stamp_in(visit, "seen").value_or(Instant::max()));
  } catch (const Refusal& refusal) {
    return jury_page(visit, "Not sent", page,
                     {{"reason", refusal.what()}, {"draft", message_view(*visit.contest, draft)}},
                     refusal.status());
  }
  return redirect("/jury/clarifications");
}

}  // namespace judge::server::jury
