#include "server/teaching/attention.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "server/teaching/teacher_pages.hpp"
#include "server/web/responses.hpp"

namespace judge::server {
namespace {

constexpr std::size_t most_links = 6;
/// Each reason costs the reading of a whole judgement.
constexpr std::size_t most_errors_read = 12;

struct Concerned {
  const Standing* standing;
  SubmissionId submission;
};

Json item_view(const Visit& visit, std::string text, const std::vector<Concerned>& concerned,
               std::string_view detail = "") {
  Json links = Json::array();
  for (const auto& [standing, submission] : concerned) {
    if (links.size() == most_links) break;
    links.push_back(
        {{"name", standing->account.name},
         {"path", fmt::format("{}{}{}", submission_path(submission), query_for(counting_of(visit)),
                              detail.empty() ? "#source" : "")}});
  }
  const std::size_t others = concerned.size() - links.size();
  return {{"text", std::move(text)},
          {"detail", detail},
          {"students", std::move(links)},
          {"others", others > 0 ? Json(others) : Json()}};
}

void add_judge_errors(Json& items, const Visit& visit, std::span<const Standing> standings) {
  std::map<SubmissionId, const Standing*, std::greater<>> errors;
  for (const Standing& standing : standings) {
    for (const Submission& attempt : standing.attempts) {
      if (attempt.status == Status::judge_error && !attempt.is_queued)
        errors[attempt.id] = &standing;
    }
  }
  std::map<std::string, std::vector<Concerned>> by_reason;
  std::vector<Concerned> unread;
  std::size_t seen = 0;
  for (const auto& [id, standing] : errors) {
    const bool is_read = ++seen <= most_errors_read;
    auto& group =
        is_read ? by_reason[judgement_of(visit.site.database, id).value().judge_error] : unread;
    group.push_back({standing, id});
  }
  for (const auto& [reason, concerned] : by_reason) {
    items.push_back(item_view(
        visit, count_of(concerned.size(), "judge error") + "; mend the cause, and rejudge",
        concerned, shorten(reason, 600)));
  }
  if (!unread.empty())
    items.push_back(item_view(visit, count_of(unread.size(), "earlier judge error"), unread));
}

// For the best attempt, any that was run may now do better.
bool has_old_result(const Visit& visit, const Standing& standing) {
  const auto is_old = [&](const Submission& attempt) {
    return !attempt.is_queued && attempt.status != Status::judge_error &&
           attempt.problem_digest != visit.open_problem().digest();
  };
  return counting_of(visit) == Counting::best ? std::ranges::any_of(standing.attempts, is_old)
                                              : is_old(*standing.counted);
}

bool needs_override(const Standing& standing) {
  const std::optional<Submission>& unsettled = standing.unsettled;
  if (standing.student.score || status_of(standing.student) == Status::graded) return false;
  return !unsettled || (unsettled->status == Status::ambiguous && !unsettled->is_queued);
}

}  // namespace

bool has_points_from_other_attempt(const Standing& standing) {
  const Adjustment& adjustment = standing.adjustment;
  return standing.counted && !adjustment.override_mark && !adjustment.hand_points.empty() &&
         adjustment.marked_submission != standing.counted->id;
}

std::string_view remark_on_mark(const Standing& standing) {
  const Status status = mark_status_of(standing.student);
  if (status == Status::overridden) return "Overridden";
  if (!standing.counted || status == Status::graded) return "";
  if (status == Status::awaiting_points) return "Awaits your points";
  if (needs_override(standing)) return "Needs an override";
  return standing.unsettled->is_queued ? "Waiting for the judge" : "Needs a rejudge";
}

Json attention_view(const Visit& visit, std::span<const Standing> standings) {
  Json items = Json::array();
  if (!visit.opening.fault.empty())
    items.push_back(item_view(visit, "The problem cannot be opened, so nothing is judged", {},
                              visit.opening.fault));
  if (const std::string& fault = visit.open_problem().starting_fault(); !fault.empty())
    items.push_back(item_view(visit, "Students get no files to start from", {}, fault));
  add_judge_errors(items, visit, standings);
  const auto add = [&](std::string_view text, const auto& is_concerned) {
    std::vector<Concerned> concerned;
    for (const Standing& standing : standings) {
      if (standing.counted && is_concerned(standing))
        concerned.push_back({&standing, standing.counted->id});
    }
    if (concerned.empty()) return;
    items.push_back(item_view(
        visit, fmt::format("{} {}", count_of(concerned.size(), "student"), text), concerned));
  };
  add("with results from before the problem was changed; rejudge all",
      [&](const Standing& standing) { return has_old_result(visit, standing); });
  add("with work that gives no mark; look at it, and give an override", needs_override);
  const std::optional<double> maximum = visit.open_problem().classroom().maximum;
  add("with an override above what the problem is now worth", [&](const Standing& standing) {
    return maximum && standing.adjustment.override_mark > maximum;
  });
  add("awaiting your points", [](const Standing& standing) {
    return mark_status_of(standing.student) == Status::awaiting_points;
  });
  add("whose points you gave on another attempt than the one that counts; check and save them "
      "again",
      has_points_from_other_attempt);
  return items;
}

}  // namespace judge::server
