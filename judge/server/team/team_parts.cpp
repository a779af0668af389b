#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "server/pages/editor_files.hpp"
#include "server/pages/sources_view.hpp"
#include "server/pages/statement_view.hpp"
#include "server/team/team_pages.hpp"
#include "server/web/contest_parts.hpp"
#include "server/web/responses.hpp"

namespace judge::server {
namespace {

constexpr std::size_t most_listed_submissions = 200;

constexpr std::string_view own_submissions_partial =
#include "server/team/embedded/own_submissions.html.inc"
    ;
constexpr std::string_view submit_fields_partial =
#include "server/team/embedded/submit_fields.html.inc"
    ;
constexpr std::string_view disqualified_partial =
    R"({{#is_disqualified}}<p id="disqualified" class="alert"><b>The jury has disqualified your )"
    "team.</b> It is not ranked, and cannot submit.</p>{{/is_disqualified}}";

}  // namespace

Partials team_partials() {
  return contest_partials({statement_partial(),
                           editor_partial(),
                           chooser_partial(),
                           sources_partial(),
                           {"own_submissions", own_submissions_partial},
                           {"submit_fields", submit_fields_partial},
                           {"disqualified", disqualified_partial}});
}

std::string render_for_team(const Visit& visit, const HtmlTemplate& source, Json view) {
  const ContestView& contest = visit.contest.value();
  const Team* team = contest.own_team();
  view["is_team"] = team != nullptr;
  view["is_jury"] = contest.is_jury();
  view["is_replay"] = contest.is_replay();
  view["is_disqualified"] = team != nullptr && contest.is_disqualified(team->id);
  view["has_started"] = contest.schedule().has_started(contest.now());
  view["has_ended"] = contest.schedule().has_ended(contest.now());
  view["problems"] = Json::array();
  for (const ContestProblem& one : contest.problems()) {
    view["problems"].push_back(label_view(one));
    view["problems"].back()["is_current"] = one.id == visit.problem;
  }
  return render_for(visit, source, std::move(view));
}

Json own_submissions_view(const ContestView& contest, std::string_view problem) {
  std::vector<ShownSubmission> own = contest.own_submissions();
  std::erase_if(own, [&](const ShownSubmission& one) {
    return contest.problem(one.problem) == nullptr || (!problem.empty() && one.problem != problem);
  });
  if (own.empty()) return {};
  Json rows = Json::array();
  for (auto one = own.rbegin(); one != own.rend() && rows.size() < most_listed_submissions; ++one) {
    rows.push_back(
        {{"path", submission_path(one->id)},
         {"time", moment_text(contest, one->time)},
         {"problem", problem.empty() ? label_view(*contest.problem(one->problem)) : Json()},
         {"language", language_name(contest, one->language)},
         {"badge", verdict_view(*one)},
         {"is_practice", !one->counts && !contest.is_jury()}});
  }
  const std::size_t left_out = own.size() - rows.size();
  return {{"rows", std::move(rows)},
          {"names_problems", problem.empty()},
          {"left_out", left_out > 0 ? count_of(left_out, "submission") : ""}};
}

}  // namespace judge::server
