#include "server/api/collections.hpp"

#include <algorithm>
#include <set>

#include "server/contest/contest_store.hpp"

namespace judge::server::api {
namespace {

using Only = std::optional<SubmissionId>;

// `items` is a vector to keep, or a span into the source.
template <class Items, class Make>
Listing listing_of(Items items, Make make) {
  const std::size_t count = items.size();
  return {count, [all = std::move(items), make](std::size_t at) {
            return std::vector<Json>(1, make(all[at]));
          }};
}

using ObjectsOf = std::vector<Json> (*)(const Source&, const ShownSubmission&);

template <ObjectsOf objects_of>
Listing by_submission(const Source& source, Only only) {
  std::vector<SubmissionId> ids;
  if (!only) {
    for (const ShownSubmission& one : source.contest.submissions()) {
      if (one.counts) ids.push_back(one.id);
    }
  } else if (source.contest.submission(*only)) {
    ids.push_back(*only);
  }
  return {ids.size(), [&source, ids](std::size_t at) {
            return objects_of(source, source.contest.submission(ids[at]).value());
          }};
}

std::vector<Json> itself(const Source& source, const ShownSubmission& submission) {
  return std::vector<Json>(1, submission_object(source.contest, submission));
}

// Only the one that counts: this version has no way to mark another, and the ICPC Resolver would
// take a superseded compile error for the verdict.
std::vector<Json> its_judgement(const Source& source, const ShownSubmission& submission) {
  if (submission.judgements.empty()) return {};
  return std::vector<Json>(
      1, judgement_object(source.contest, submission, submission.judgements.size() - 1));
}

std::vector<Json> its_runs(const Source& source, const ShownSubmission& submission) {
  if (submission.judgements.empty()) return {};
  return run_objects(source, submission, submission.judgements.size() - 1);
}

Listing judgement_types(const Source& source, Only) {
  return listing_of(std::span(contest_verdicts),
                    [&](Verdict one) { return judgement_type_object(source.contest, one); });
}

// One that is no longer offered stays listed while a submission refers to it.
Listing languages(const Source& source, Only) {
  std::vector<Language> all = source.contest.languages();
  for (const ShownSubmission& one : source.contest.submissions()) {
    if (!one.counts || std::ranges::count(all, one.language, &Language::code) > 0) continue;
    const std::string code(one.language);
    all.push_back({.code = code, .name = code, .extensions = {code}});
  }
  return listing_of(std::move(all), language_object);
}

Listing problems(const Source& source, Only) {
  const std::span<const ContestProblem> all = source.contest.problems();
  return listing_of(all, [&source, all](const ContestProblem& one) {
    return problem_object(source.contest, one, &one - all.data());
  });
}

Listing groups(const Source& source, Only) {
  return listing_of(std::span(source.contest.participants().groups), group_object);
}

Listing organizations(const Source& source, Only) {
  return listing_of(std::span(source.contest.participants().organizations), organization_object);
}

Listing teams(const Source& source, Only) {
  return listing_of(std::span(source.contest.participants().teams),
                    [&](const Team& one) { return team_object(source.contest, one); });
}

Listing accounts(const Source& source, Only) {
  return listing_of(std::span(&source.account, source.account.role == Role::visitor ? 0 : 1),
                    [&](const Account& one) { return account_object(source.contest, one); });
}

Listing clarifications(const Source& source, Only) {
  return listing_of(listed_clarifications(source.contest), [&](const Clarification& one) {
    return clarification_object(source.contest, one);
  });
}

// Those that rank every team would change with each solve, and so wait for the viewer's last one.
Listing awards(const Source& source, Only) {
  const ContestView& contest = source.contest;
  std::vector<Award> all = awards_of(contest);
  const bool is_settled =
      end_of_updates(contest) || (contest.schedule().finalized && contest.is_jury());
  std::erase_if(all, [&](const Award& one) {
    return !is_settled && (one.id.starts_with("rank-") || one.id == "honorable-mention");
  });
  return listing_of(std::move(all), award_object);
}

Json specimen_judgement(const ContestView& contest) {
  const ContestJudgement judgement;
  return judgement_object(contest, {.judgements = {&judgement, 1}}, 0);
}

Json specimen_run(const ContestView& contest) {
  const ContestJudgement judgement;
  return run_object(contest, {.judgements = {&judgement, 1}}, 0, {});
}

Json endpoint_object(std::string_view type, const Json& specimen) {
  Json properties = Json::array();
  for (const auto& [name, value] : specimen.items()) {
    if (!value.is_object()) {
      properties.push_back(name);
      continue;
    }
    for (const auto& inner : value.items()) properties.push_back(name + '.' + inner.key());
  }
  return {{"type", type}, {"properties", std::move(properties)}};
}

}  // namespace

std::span<const Collection> collections() {
  using View = const ContestView&;
  // Before the start the view has no problems and no submissions, and so those lists are empty.
  constexpr Subject anybody = Subject::contest;
  static constexpr std::array<Collection, 12> table{{
      {"judgement-types", anybody, judgement_types,
       [](View contest) { return judgement_type_object(contest, {}); }},
      {"languages", anybody, languages, [](View) { return language_object({}); }},
      {"problems", anybody, problems, [](View contest) { return problem_object(contest, {}, 0); }},
      {"groups", anybody, groups, [](View) { return group_object({}); }},
      {"organizations", anybody, organizations, [](View) { return organization_object({}); }},
      {"teams", anybody, teams, [](View contest) { return team_object(contest, {}); }},
      {"accounts", Subject::own_account, accounts,
       [](View contest) { return account_object(contest, {}); }},
      {"submissions", anybody, by_submission<itself>,
       [](View contest) { return submission_object(contest, {}); }},
      {"judgements", anybody, by_submission<its_judgement>, specimen_judgement},
      {"runs", Subject::teachers_own, by_submission<its_runs>, specimen_run},
      {"clarifications", anybody, clarifications,
       [](View contest) { return clarification_object(contest, {}); }},
      {"awards", anybody, awards, [](View) { return award_object({}); }},
  }};
  return table;
}

const Collection& collection(std::string_view type) {
  return *std::ranges::find(collections(), type, &Collection::type);
}

std::vector<Json> run_objects(const Source& source, const ShownSubmission& submission,
                              std::size_t judgement) {
  std::vector<Json> objects;
  if (!source.contest.may_see(collection("runs").subject)) return objects;
  for (const ContestRun& run : runs_of(source.database, submission.id, judgement)) {
    if (run.verdict != Verdict::JE)
      objects.push_back(run_object(source.contest, submission, judgement, run));
  }
  return objects;
}

std::vector<ShownClarification> listed_clarifications(const ContestView& contest) {
  std::vector<ShownClarification> listed;
  std::set<std::int64_t> left_out;
  for (ShownClarification& one : contest.clarifications()) {
    const std::string& team = one.from.empty() ? one.to : one.from;
    if (!team.empty() && contest.team(team) == nullptr) {
      left_out.insert(one.id);
      continue;
    }
    if (left_out.contains(one.reply_to)) one.reply_to = 0;
    listed.push_back(std::move(one));
  }
  return listed;
}

Json access_object(const ContestView& contest) {
  Json endpoints = Json::array({endpoint_object("contest", contest_object(contest)),
                                endpoint_object("state", state_object(contest))});
  for (const Collection& one : collections()) {
    if (contest.may_see(one.subject))
      endpoints.push_back(endpoint_object(one.type, one.specimen(contest)));
  }
  Json capabilities = Json::array();
  if (contest.is_jury()) capabilities = Json::array({"contest_start", "contest_thaw"});
  if (contest.own_team() != nullptr) capabilities = Json::array({"team_submit", "team_clar"});
  return {{"capabilities", std::move(capabilities)}, {"endpoints", std::move(endpoints)}};
}

}  // namespace judge::server::api
