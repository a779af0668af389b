// What the jury should see to, the most pressing first.
#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "base/text.hpp"
#include "server/jury/submission_list.hpp"

namespace judge::server::jury {
namespace {

struct Matter {
  std::string text;
  /// Where to see to it.
  std::string path;
  std::vector<std::string> causes;
  /// The tick box that, with the problem, chooses what a rejudge would settle.
  std::string_view rejudged_by;
  std::string problem;
};

struct Troubles {
  std::vector<SubmissionId> held;
  std::size_t outdated = 0;
};

std::map<std::string, Troubles> troubles_by_problem(const ContestView& contest,
                                                    std::span<const ShownSubmission> submissions) {
  std::map<std::string, Troubles> found;
  for (const ShownSubmission& one : submissions) {
    if (one.rejudging != nullptr) continue;
    if (one.is_held) found[std::string(one.problem)].held.push_back(one.id);
    if (one.counts && is_outdated(contest, one)) ++found[std::string(one.problem)].outdated;
  }
  return found;
}

// Those of the latest few. A broken problem gives the same one for all.
std::vector<std::string> causes_of(Database& database, std::span<const SubmissionId> held) {
  std::set<std::string> causes;
  for (const SubmissionId id : held.last(std::min<std::size_t>(held.size(), 3))) {
    if (const auto judgement = judgement_of(database, id))
      causes.insert(both_ends(judgement->judge_error, 400));
  }
  return {causes.begin(), causes.end()};
}

std::string submissions_to_path(std::string_view problem, std::string_view query) {
  return fmt::format("/jury/submissions?problem={}&{}", http::percent_encoded(problem), query);
}

void add_held(std::vector<Matter>& matters, const Visit& visit,
              const std::map<std::string, Troubles>& troubles) {
  for (const auto& [id, trouble] : troubles) {
    if (trouble.held.empty()) continue;
    const ContestProblem* problem = visit.contest->problem(id);
    const std::string count = count_of(trouble.held.size(), "submission");
    if (problem == nullptr) {
      matters.push_back({fmt::format("{} held on {}, which is no longer in the contest", count, id),
                         "/jury/submissions?held=yes"});
      continue;
    }
    matters.push_back(
        {fmt::format("{} held by a judge error on {}", count, problem_title(*problem)),
         submissions_to_path(id, "held=yes"), causes_of(visit.site.database, trouble.held), "held",
         id});
  }
}

void add_questions(std::vector<Matter>& matters, const ContestView& contest) {
  const std::size_t unanswered = std::ranges::count_if(
      clarifications_view(contest), [](const Json& one) { return one["is_unanswered"] == true; });
  if (unanswered > 0)
    matters.push_back({count_of(unanswered, "question") + " to answer", "/jury/clarifications"});
}

void add_problems(std::vector<Matter>& matters, const Visit& visit) {
  for (const ContestProblem& problem : visit.contest->problems()) {
    const auto add = [&](std::string_view what, std::vector<std::string> causes) {
      matters.push_back({fmt::format("{} {}", problem_title(problem), what),
                         problem_path(problem.id), std::move(causes)});
    };
    const Opening opening = visit.site.catalogue.latest(problem.id);
    if (!opening.fault.empty()) {
      add("cannot be opened", {opening.fault});
    } else if (!opening.problem) {
      add("is still being prepared", {});
    } else {
      for (const ShownStatement& statement : opening.problem->statements()) {
        if (!statement.fault.empty())
          add("has a statement that cannot be shown", {statement.fault});
        if (!statement.mistakes.empty()) add("has mistakes in its statement", statement.mistakes);
      }
    }
  }
}

void add_outdated(std::vector<Matter>& matters, const ContestView& contest,
                  const std::map<std::string, Troubles>& troubles) {
  for (const auto& [id, trouble] : troubles) {
    if (trouble.outdated == 0) continue;
    matters.push_back(
        {.text = fmt::format("{} has changed since it gave {}", problem_title(*contest.problem(id)),
                             count_of(trouble.outdated, "verdict")),
         .path = submissions_to_path(id, "outdated=yes&kind=contest"),
         .rejudged_by = "outdated",
         .problem = id});
  }
}

void add_rejudge(std::vector<Matter>& matters, std::span<const ShownSubmission> submissions) {
  std::size_t total = 0;
  std::size_t done = 0;
  for (const ShownSubmission& one : submissions) {
    if (one.rejudging == nullptr) continue;
    ++total;
    if (one.rejudging->is_done) ++done;
  }
  if (total == 0) return;
  matters.push_back({done == total ? "A rejudge waits to be applied or discarded"
                                   : fmt::format("A rejudge has done {} of {}", done, total),
                     "/jury/rejudge"});
}

}  // namespace

Json attention_view(const Visit& visit, std::span<const ShownSubmission> submissions) {
  const ContestView& contest = *visit.contest;
  const auto troubles = troubles_by_problem(contest, submissions);
  std::vector<Matter> matters;
  add_held(matters, visit, troubles);
  add_questions(matters, contest);
  add_problems(matters, visit);
  add_outdated(matters, contest, troubles);
  add_rejudge(matters, submissions);
  Json view = Json::array();
  for (const Matter& matter : matters) {
    view.push_back({{"text", matter.text},
                    {"path", matter.path},
                    {"causes", matter.causes},
                    {"rejudged_by", matter.rejudged_by},
                    {"problem", matter.problem}});
  }
  return view;
}

}  // namespace judge::server::jury
