#include "server/jury/submission_list.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text.hpp"

namespace judge::server::jury {
namespace {

constexpr std::string_view choices_partial =
#include "server/jury/embedded/choices.html.inc"
    ;
constexpr std::string_view submissions_partial =
#include "server/jury/embedded/submission_list.html.inc"
    ;

struct Option {
  std::string value;
  std::string text;
};

// A field of the form. One without options is a tick box.
struct Criterion {
  std::string_view field;
  std::string_view heading;
  std::function<bool(const ShownSubmission&, std::string_view value)> fits;
  std::vector<Option> options;
};

std::string_view kind_of(const ShownSubmission& submission) {
  if (submission.counts) return "contest";
  return submission.team.empty() ? "jury" : "practice";
}

Criterion by_verdict() {
  const auto fits = [](const ShownSubmission& one, std::string_view value) {
    return value == (one.judgement() ? to_string(one.judgement()->verdict) : "pending");
  };
  Criterion criterion{"verdict", "Verdict", fits};
  for (const Verdict verdict : contest_verdicts)
    criterion.options.push_back({std::string(to_string(verdict)), std::string(describe(verdict))});
  criterion.options.push_back({"pending", "None yet"});
  return criterion;
}

std::vector<Criterion> criteria_of(const ContestView& contest) {
  const auto by = [](std::string_view ShownSubmission::* part) {
    return
        [part](const ShownSubmission& one, std::string_view value) { return one.*part == value; };
  };
  Criterion problem{"problem", "Problem", by(&ShownSubmission::problem)};
  for (const ContestProblem& one : contest.problems())
    problem.options.push_back({one.id, problem_title(one)});
  Criterion team{"team", "Team", by(&ShownSubmission::team)};
  for (const Team* one : teams_by_name(contest))
    team.options.push_back({one->id, one->shown_name()});
  Criterion language{"language", "Language", by(&ShownSubmission::language)};
  for (const Language& one : contest.languages()) language.options.push_back({one.code, one.name});
  return {std::move(problem),
          std::move(team),
          std::move(language),
          by_verdict(),
          {"kind",
           "Sent",
           [](const auto& one, auto value) { return kind_of(one) == value; },
           {{"contest", "In the contest"}, {"practice", "As practice"}, {"jury", "By the jury"}}},
          {"held", "Held", [](const auto& one, auto) { return one.is_held; }},
          {"outdated", "Judged on earlier tests",
           [&contest](const auto& one, auto) { return is_outdated(contest, one); }},
          {"changing", "Changed by the rejudge",
           [](const auto& one, auto) { return would_change(one); }}};
}

std::vector<std::string> marks_of(const ContestView& contest, const ShownSubmission& submission) {
  std::vector<std::string> marks;
  if (!submission.counts) marks.emplace_back(submission.team.empty() ? "jury's own" : "practice");
  if (contest.is_disqualified(std::string(submission.team))) marks.emplace_back("disqualified");
  if (submission.judgement() && submission.judgement()->is_overruling)
    marks.emplace_back("by hand");
  if (submission.rejudging == nullptr) {
    if (is_outdated(contest, submission)) marks.emplace_back("earlier tests");
  } else if (!would_change(submission)) {
    marks.emplace_back(has_failed_rejudge(submission) ? "rejudge failed" : "in the rejudge");
  }
  return marks;
}

}  // namespace

bool is_waiting(const ShownSubmission& submission) {
  return submission.judgements.empty() && !submission.is_held;
}

bool is_outdated(const ContestView& contest, std::string_view problem,
                 const ContestJudgement& judgement) {
  const ContestProblem* served = contest.problem(problem);
  const ProblemFacts* facts = served == nullptr ? nullptr : contest.facts_of(*served);
  return facts != nullptr && !judgement.is_overruling && judgement.problem_digest != facts->digest;
}

bool is_outdated(const ContestView& contest, const ShownSubmission& submission) {
  return submission.judgement() &&
         is_outdated(contest, submission.problem, *submission.judgement());
}

bool would_change(const ShownSubmission& submission) {
  const ContestJudgement* earlier = submission.judgement();
  if (!earlier || !submission.rejudging || !submission.rejudging->judgement) return false;
  const ContestJudgement& later = *submission.rejudging->judgement;
  return later.verdict != earlier->verdict || later.score != earlier->score ||
         later.subtasks != earlier->subtasks;
}

bool has_failed_rejudge(const ShownSubmission& submission) {
  return submission.rejudging && submission.rejudging->is_done && !submission.rejudging->judgement;
}

std::vector<ShownSubmission> chosen_submissions(const Visit& visit) {
  std::vector<ShownSubmission> chosen = visit.contest->submissions();
  if (const std::string_view number = visit.request.field("submission"); !number.empty()) {
    const SubmissionId id = parse_integer(number).value_or(0);
    std::erase_if(chosen, [&](const ShownSubmission& one) { return one.id != id; });
  }
  for (const Criterion& criterion : criteria_of(*visit.contest)) {
    const std::string_view value = visit.request.field(criterion.field);
    if (value.empty()) continue;
    if (!criterion.options.empty() &&
        std::ranges::count(criterion.options, value, &Option::value) == 0)
      throw Refusal(400, fmt::format("There is no such {}.", criterion.field));
    std::erase_if(chosen, [&](const ShownSubmission& one) { return !criterion.fits(one, value); });
  }
  return chosen;
}

std::string choice_query(const Visit& visit) {
  std::string query = "?";
  for (const Criterion& criterion : criteria_of(*visit.contest)) {
    if (const std::string_view value = visit.request.field(criterion.field); !value.empty())
      query += fmt::format("{}={}&", criterion.field, http::percent_encoded(value));
  }
  return query;
}

Partials list_partials() {
  return contest_partials({{"choices", choices_partial}, {"submissions", submissions_partial}});
}

Json choices_view(const Visit& visit) {
  Json view;
  for (const Criterion& criterion : criteria_of(*visit.contest)) {
    const std::string_view value = visit.request.field(criterion.field);
    Json options = Json::array();
    for (const Option& one : criterion.options)
      options.push_back(
          {{"value", one.value}, {"text", one.text}, {"is_chosen", one.value == value}});
    view[criterion.options.empty() ? "boxes" : "menus"].push_back(
        {{"field", criterion.field},
         {"heading", criterion.heading},
         {"is_ticked", !value.empty()},
         {"options", std::move(options)}});
  }
  return view;
}

Json submission_view(const ContestView& contest, const ShownSubmission& submission) {
  const ContestProblem* problem = contest.problem(submission.problem);
  return {{"number", submission.id},
          {"path", "/jury" + submission_path(submission.id)},
          {"time", moment_text(contest, submission.time)},
          {"team", team_name(contest, submission.team)},
          {"problem", problem == nullptr ? Json() : label_view(*problem)},
          {"problem_id", submission.problem},
          {"language", language_name(contest, submission.language)},
          {"badge", verdict_view(submission)},
          {"new_badge",
           would_change(submission) ? verdict_view(*submission.rejudging->judgement) : Json()},
          {"marks", join(marks_of(contest, submission), ", ")}};
}

Json submissions_view(const ContestView& contest, std::span<const ShownSubmission> submissions,
                      std::size_t most) {
  Json view;
  const auto shown = submissions.last(std::min(most, submissions.size()));
  for (auto one = shown.rbegin(); one != shown.rend(); ++one)
    view["rows"].push_back(submission_view(contest, *one));
  return view;
}

}  // namespace judge::server::jury
