#include "server/teaching/standing.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "classroom/gradebook/row_matching.hpp"
#include "server/state/clock.hpp"
#include "server/state/decisions.hpp"
#include "server/web/attempts.hpp"

namespace judge::server {
namespace {

constexpr double unbounded = std::numeric_limits<double>::infinity();

bool is_unsettled(const Submission& attempt, std::optional<double> maximum) {
  if (attempt.is_queued || attempt.status == Status::judge_error) return true;
  if (attempt.status != Status::graded) return false;
  if (!attempt.test_maximum || !maximum) return attempt.test_maximum != maximum;
  return std::abs(*attempt.test_maximum - *maximum) > 1e-6;
}

class AttemptChoice {
 public:
  AttemptChoice(Database& database, const Classroom& classroom, Standing& standing)
      : problem_(classroom.problems.front()),
        maximum_(test_maximum_of(problem_)),
        marker_(classroom.problems, {}),
        standing_(standing),
        trial_(student_of(database, problem_, standing.account, {}, {}, standing.adjustment)) {
    // An override does not choose, and points that are still wanting count as none.
    trial_.override_mark.reset();
    for (auto& points : trial_.work.front().hand_points) points = points.value_or(0);
  }

  /// The last that was run, or else the last at all.
  void choose_last() {
    for (auto attempt = standing_.attempts.rbegin(); attempt != standing_.attempts.rend();
         ++attempt) {
      if (!standing_.unsettled && is_unsettled(*attempt, maximum_)) standing_.unsettled = *attempt;
      if (!attempt->was_run) continue;
      standing_.counted = *attempt;
      return;
    }
    standing_.counted = standing_.attempts.back();
  }

  void choose_best() {
    double best = -unbounded;
    for (const Submission& attempt : standing_.attempts) {
      if (attempt.status != Status::graded || is_unsettled(attempt, maximum_)) continue;
      const double merit = merit_of(attempt);
      if (merit < best) continue;
      best = merit;
      standing_.counted = attempt;
    }
    if (!standing_.counted) choose_last();
    for (const Submission& attempt : standing_.attempts) {
      // One that was run but left in doubt has no points either.
      const bool is_in_doubt = standing_.counted->status == Status::graded && attempt.was_run &&
                               attempt.status != Status::graded;
      if ((is_in_doubt || is_unsettled(attempt, maximum_)) && utmost_merit_of(attempt) > best)
        standing_.unsettled = attempt;
    }
  }

 private:
  double mark_with(const Submission& attempt, double test_points) {
    trial_.handed_in_at = attempt.clock_time;
    trial_.work.front().test_points = test_points;
    marker_.mark(trial_);
    return trial_.score.value();
  }

  // Where lower is better, the 0 of a program that fails is the worst and not the best.
  double merit_of(const Submission& attempt) {
    const double mark = mark_with(attempt, attempt.test_points.value_or(0));
    if (!problem_.lower_score_is_better) return mark;
    return attempt.verdict == Verdict::AC ? -mark : -unbounded;
  }

  double utmost_merit_of(const Submission& attempt) {
    return maximum_ && !problem_.lower_score_is_better ? mark_with(attempt, *maximum_) : unbounded;
  }

  const Problem& problem_;
  std::optional<double> maximum_;
  Marker marker_;
  Standing& standing_;
  Student trial_;
};

Student student_without_work(const Standing& standing) {
  return {.id = standing.account.roster_id,
          .name = standing.account.name,
          .origin = Origin::gradebook,
          .work = {{.status = Status::missing, .why_not_judged = "nothing was handed in"}},
          .override_mark = standing.adjustment.override_mark,
          .comment = standing.adjustment.comment};
}

}  // namespace

std::string why_unsettled(const Submission& attempt, const Problem& problem) {
  const std::string subject = "the attempt of " + clock_text(attempt.clock_time);
  if (attempt.is_queued) return subject + " is waiting to be judged";
  if (attempt.status == Status::judge_error) return subject + " could not be judged; rejudge it";
  if (attempt.status != Status::graded)
    return subject +
           " may be better, but which of its files to judge is not certain; give an override";
  return fmt::format("{} was judged when the tests were worth {}, and not {}; rejudge it", subject,
                     attempt.test_maximum ? mark_text(attempt.test_maximum) : "any score",
                     test_maximum_of(problem) ? mark_text(test_maximum_of(problem)) : "any score");
}

void mark_standing(const Classroom& classroom, const Standing& standing, Student& student) {
  // As with `grade`, handing in nothing leaves the mark blank.
  if (!standing.counted && !student.override_mark) return;
  Work& work = student.work.front();
  const std::optional<Submission>& unsettled = standing.unsettled;
  const bool tells_own_error = unsettled && unsettled->id == standing.counted->id &&
                               !unsettled->is_queued && !work.judge_error.empty();
  if (unsettled && !tells_own_error) {
    const std::string why = why_unsettled(*unsettled, classroom.problems.front());
    if (unsettled->status == Status::judge_error && !unsettled->is_queued) {
      work.set_judge_error(why);
    } else {
      work.status = Status::ambiguous;
      work.why_not_judged = why;
      work.test_points.reset();
    }
    work.result.reset();
  }
  Marker(classroom.problems, {}).mark(student);
}

Standing standing_of(Database& database, const Classroom& classroom, const Account& account,
                     const Adjustment& adjustment, std::vector<Submission> attempts,
                     Counting counting) {
  Standing standing{account, adjustment, std::move(attempts)};
  if (standing.attempts.empty()) {
    standing.student = student_without_work(standing);
  } else {
    AttemptChoice choice(database, classroom, standing);
    if (counting == Counting::best) {
      choice.choose_best();
    } else {
      choice.choose_last();
    }
    const Submission& counted = *standing.counted;
    const Judgement summary{.status = counted.status.value_or(Status::ambiguous),
                            .test_points = counted.test_points};
    standing.student =
        student_of(database, classroom.problems.front(), account, counted, summary, adjustment);
  }
  mark_standing(classroom, standing, standing.student);
  return standing;
}

std::vector<Standing> standings_in(Database& database, const Classroom& classroom,
                                   std::string_view problem, Counting counting) {
  std::map<AccountId, std::vector<Submission>> attempts;
  for (Submission& one : submissions_to(database, problem))
    attempts[one.account].push_back(std::move(one));
  std::vector<Standing> standings;
  for (const Account& account : enrolled_students(database)) {
    standings.push_back(standing_of(database, classroom, account,
                                    adjustment_of(database, account.id, problem),
                                    std::move(attempts[account.id]), counting));
  }
  return standings;
}

std::vector<Account> enrolled_students(Database& database) {
  std::multimap<std::string, Account> by_name;
  for (const Account& account : all_accounts(database)) {
    if (account.role == Role::student && account.is_enrolled)
      by_name.emplace(folded_cell(account.name), account);
  }
  std::vector<Account> students;
  students.reserve(by_name.size());
  for (auto& [name, account] : by_name) students.push_back(std::move(account));
  return students;
}

}  // namespace judge::server
