#include "classroom/student.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace judge {

std::string_view to_string(Status status) {
  constexpr std::array names{"graded",    "missing",     "no-program",      "unreadable",
                             "ambiguous", "judge-error", "awaiting-points", "overridden"};
  return names.at(static_cast<std::size_t>(status));
}

void Work::set_result(const SubmissionResult& judged) {
  result.emplace(judged, fs::path(folder) += ".result");
  const auto failed = std::ranges::find(judged.cases, Verdict::JE, &CaseResult::verdict);
  if (failed != judged.cases.end()) {
    set_judge_error(failed->name + ": " + failed->message);
  } else if (judged.verdict == Verdict::JE) {
    set_judge_error(judged.message);
  }
}

void Work::set_judge_error(std::string why) {
  status = Status::judge_error;
  judge_error = std::move(why);
  test_points.reset();
}

void Work::settle_doubt() {
  if (status != Status::graded || doubt.empty() || result->is_flawless()) return;
  status = Status::ambiguous;
  why_not_judged = doubt;
  not_found.clear();
  result.reset();
}

std::optional<double> Work::points_by_hand(std::size_t item) const {
  return item < hand_points.size() ? hand_points[item] : std::nullopt;
}

std::optional<Verdict> Work::verdict() const {
  if (status == Status::judge_error) return Verdict::JE;
  return result ? std::optional(result->verdict()) : std::nullopt;
}

bool Student::is_late() const {
  return late || std::ranges::any_of(work, [](const Work& one) { return one.days_late > 0; });
}

bool Student::has_no_work() const {
  return origin != Origin::download &&
         std::ranges::all_of(work, [](const Work& one) { return one.status == Status::missing; });
}

std::string label_of(std::string_view name, std::string_view id) {
  return name == id ? std::string(id) : fmt::format("{} ({})", name, id);
}

Status status_of(const Student& student) {
  Status status = Status::graded;
  for (const Work& work : student.work) {
    if (work.status == Status::judge_error) return work.status;
    if (status == Status::graded && work.status != Status::missing) status = work.status;
  }
  return status;
}

Status mark_status_of(const Student& student) {
  if (student.override_mark) return Status::overridden;
  const Status status = status_of(student);
  return status == Status::graded && !student.score ? Status::awaiting_points : status;
}

std::optional<Verdict> verdict_of(const Student& student) {
  const Status status = status_of(student);
  if (status == Status::judge_error) return Verdict::JE;
  if (status != Status::graded || student.has_no_work()) return std::nullopt;
  for (const Work& work : student.work) {
    // Leaving a problem out is not solving it.
    const Verdict verdict = work.verdict().value_or(Verdict::WA);
    if (verdict != Verdict::AC) return verdict;
  }
  return Verdict::AC;
}

}  // namespace judge
