#include "server/api/objects.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"

namespace judge::server::api {
namespace {

double to_the_millisecond(Seconds time) { return std::round(time.count() * 1000) / 1000; }

Json text_or_absent(std::string_view text) { return text.empty() ? absent() : Json(text); }

// The program alone: its arguments hold placeholders, and paths of the server's.
Json command_object(const Language& language, const Words& line) {
  const bool is_tool = line.empty() || line.front() == "{tool}";
  const Words& words = is_tool ? language.tool : line;
  return {{"command", words.empty() ? "" : fs::path(words.front()).filename().native()}};
}

}  // namespace

Json contest_object(const ContestView& contest) {
  const ContestTimes& times = contest.schedule().times;
  Json object{{"id", contest.rules().id},
              {"name", contest.title()},
              {"formal_name", contest.title()},
              // DOMjudge's submit client takes no contest without it.
              {"shortname", contest.rules().id},
              {"start_time", time_or_null(times.start)},
              {"duration", relative_time(times.duration)},
              {"scoreboard_freeze_duration",
               times.freeze == ContestTime() ? absent() : Json(relative_time(times.freeze))},
              {"scoreboard_thaw_time", time_or_null(contest.schedule().thawed)},
              {"scoreboard_type", contest.ranks_by_score() ? "score" : "pass-fail"}};
  if (!contest.ranks_by_score()) object["penalty_time"] = contest.rules().penalty.count();
  return object;
}

Json state_object_at(const ContestView& contest, Instant instant) {
  const Schedule& schedule = contest.schedule();
  const auto if_past = [&](std::optional<Instant> time) {
    return time_or_null(time <= instant ? time : std::nullopt);
  };
  return {{"started", if_past(schedule.times.start)}, {"frozen", if_past(schedule.freeze_start())},
          {"ended", if_past(schedule.end())},         {"thawed", if_past(schedule.thawed)},
          {"finalized", if_past(schedule.finalized)}, {"end_of_updates", nullptr}};
}

Json state_object(const ContestView& contest) {
  Json object = state_object_at(contest, contest.horizon());
  object["end_of_updates"] = time_or_null(end_of_updates(contest));
  return object;
}

std::optional<Instant> end_of_updates(const ContestView& contest) {
  const Schedule& schedule = contest.schedule();
  if (!schedule.finalized || schedule.is_frozen(contest.horizon())) return std::nullopt;
  return std::max(schedule.finalized, schedule.thawed);
}

Json judgement_type_object(const ContestView& contest, Verdict verdict) {
  const bool is_free = contest.ranks_by_score() || verdict == Verdict::AC || verdict == Verdict::CE;
  return {{"id", to_string(verdict)},
          {"name", describe(verdict)},
          {"penalty", !is_free},
          {"solved", verdict == Verdict::AC}};
}

// No entry point is required, since the judge finds it.
Json language_object(const Language& language) {
  Json extensions = Json::array();
  for (const std::string& extension : language.extensions)
    extensions.push_back(extension.substr(extension.starts_with('.') ? 1 : 0));
  return {{"id", language.code},
          {"name", language.name},
          {"entry_point_required", false},
          {"entry_point_name", absent()},
          {"extensions", std::move(extensions)},
          {"compiler", command_object(language, language.compile)},
          {"runner", command_object(language, language.run)}};
}

Json problem_object(const ContestView& contest, const ContestProblem& problem,
                    std::size_t ordinal) {
  const ProblemFacts* facts = contest.facts_of(problem);
  Json object{{"id", problem.id},
              {"label", problem.label},
              {"name", problem.name},
              {"ordinal", ordinal},
              {"rgb", text_or_absent(problem.rgb)},
              {"color", text_or_absent(problem.color)},
              {"time_limit", facts ? Json(to_the_millisecond(facts->time_limit)) : absent()},
              {"test_data_count", facts ? facts->cases : 0}};
  if (contest.ranks_by_score())
    object["max_score"] = facts && facts->max_score ? Json(*facts->max_score) : absent();
  return object;
}

Json group_object(const TeamGroup& group) {
  return {{"id", group.id}, {"icpc_id", text_or_null(group.icpc_id)}, {"name", group.name}};
}

Json organization_object(const Organization& organization) {
  return {{"id", organization.id},
          {"icpc_id", text_or_null(organization.icpc_id)},
          {"name", organization.name},
          {"formal_name", text_or_null(organization.formal_name)}};
}

Json team_object(const ContestView& contest, const Team& team) {
  return {{"id", team.id},
          {"icpc_id", text_or_null(team.icpc_id)},
          {"label", team.label},
          {"name", team.name},
          {"display_name", text_or_null(team.display_name)},
          {"organization_id", text_or_null(team.organization)},
          {"group_ids", team.groups},
          {"hidden", team.is_hidden || contest.is_disqualified(team.id)}};
}

Json account_object(const ContestView& contest, const Account& account) {
  const Team* team = contest.own_team();
  return {{"id", std::to_string(account.id)},
          {"username", account.login},
          {"name", account.name},
          {"type", contest.is_jury() ? "admin" : "team"},
          {"team_id", team != nullptr ? Json(team->id) : Json()}};
}

std::string judgement_id(SubmissionId submission, std::size_t judgement) {
  return judgement == 0 ? std::to_string(submission)
                        : fmt::format("{}-{}", submission, judgement + 1);
}

SubmissionId submission_in(std::string_view id) {
  return parse_integer(id.substr(0, id.find_first_of("-."))).value_or(0);
}

Json submission_object(const ContestView& contest, const ShownSubmission& submission) {
  const auto language =
      std::ranges::find(contest.languages(), submission.language, &Language::code);
  const bool has_entry =
      language != contest.languages().end() && language->entry != EntryKind::none;
  Json files = Json::array();
  if (submission.has_details) {
    files.push_back({{"href", fmt::format("contests/{}/submissions/{}/files", contest.rules().id,
                                          submission.id)},
                     {"filename", "files.zip"},
                     {"mime", "application/zip"}});
  }
  return {{"id", std::to_string(submission.id)},
          {"language_id", submission.language},
          {"problem_id", submission.problem},
          {"team_id", text_or_null(submission.team)},
          {"time", absolute_time(submission.time)},
          {"contest_time", relative_time(contest.contest_time(submission.time))},
          {"entry_point", text_or_null(has_entry ? submission.entry_point : "")},
          {"files", std::move(files)}};
}

Json judgement_object(const ContestView& contest, const ShownSubmission& submission,
                      std::size_t judgement) {
  const ContestJudgement& given = submission.judgements[judgement];
  Json object{{"id", judgement_id(submission.id, judgement)},
              {"submission_id", std::to_string(submission.id)},
              {"judgement_type_id", to_string(given.verdict)},
              {"start_time", absolute_time(given.started)},
              {"start_contest_time", relative_time(contest.contest_time(given.started))},
              {"end_time", absolute_time(given.ended)},
              {"end_contest_time", relative_time(contest.contest_time(given.ended))}};
  if (contest.ranks_by_score()) object["score"] = given.score.value_or(0);
  if (contest.may_see(Subject::teachers_own)) {
    object["max_run_time"] =
        given.max_run_time ? Json(to_the_millisecond(*given.max_run_time)) : Json();
  }
  return object;
}

// Cases run side by side, and their results are stored together.
Json run_object(const ContestView& contest, const ShownSubmission& submission,
                std::size_t judgement, const ContestRun& run) {
  const std::string whole = judgement_id(submission.id, judgement);
  const Instant ended = submission.judgements[judgement].ended;
  return {{"id", fmt::format("{}.{}", whole, run.ordinal)},
          {"judgement_id", whole},
          {"ordinal", run.ordinal},
          {"judgement_type_id", to_string(run.verdict)},
          {"time", absolute_time(ended)},
          {"contest_time", relative_time(contest.contest_time(ended))},
          {"run_time", to_the_millisecond(run.time)}};
}

Json clarification_object(const ContestView& contest, const Clarification& clarification) {
  return {{"id", std::to_string(clarification.id)},
          {"from_team_id", text_or_null(clarification.from)},
          {"to_team_id", text_or_null(clarification.to)},
          {"reply_to_id",
           text_or_null(clarification.reply_to == 0 ? "" : std::to_string(clarification.reply_to))},
          {"problem_id", text_or_null(clarification.problem)},
          {"text", clarification.text},
          {"time", absolute_time(clarification.changed)},
          {"contest_time", relative_time(contest.contest_time(clarification.changed))}};
}

Json award_object(const Award& award) {
  return {{"id", award.id}, {"citation", award.citation}, {"team_ids", award.team_ids}};
}

}  // namespace judge::server::api
