// Who may see what. Every route names its subject, and the router holds each request to this table.
#pragma once

#include <array>

#include "server/state/accounts.hpp"

namespace judge::server {

enum class Subject {
  /// Signing in, and the style sheets and scripts.
  entrance,
  /// One's own list of problems, history and password, and asking the jury.
  own_account,
  /// A statement, its samples and starter files.
  problem,
  handing_in,
  /// A submission's source and feedback.
  submission,
  /// Hidden cases, model solutions, whatever a hidden run printed, the class's marks, and all that
  /// the jury does.
  teachers_own,
  /// A contest's name, times, teams and announcements, and its scoreboard, which is made from the
  /// next two.
  contest,
  /// The problems' labels and names, and who has submitted to them.
  problem_list,
  /// The verdict of what was submitted in the freeze.
  frozen_result,
  /// A question, and an answer to one team.
  clarification,
};

/// A contest releases its problems by starting.
enum class Grant { no, once_public, once_released, if_own, once_thawed, own_or_thawed, yes };

constexpr Grant grant_for(Subject subject, Role role) {
  using enum Grant;
  // clang-format off
  constexpr std::array<std::array<Grant, 3>, 10> table{{
      // visitor        student or team  teacher or jury
      {  yes,           yes,             yes},  // entrance
      {  no,            yes,             yes},  // own_account
      {  once_public,   once_released,   yes},  // problem
      {  no,            once_released,   yes},  // handing_in
      {  no,            if_own,          yes},  // submission
      {  no,            no,              yes},  // teachers_own
      {  yes,           yes,             yes},  // contest
      {  once_released, once_released,   yes},  // problem_list
      {  once_thawed,   own_or_thawed,   yes},  // frozen_result
      {  no,            if_own,          yes},  // clarification
  }};
  // clang-format on
  return table.at(static_cast<std::size_t>(subject)).at(static_cast<std::size_t>(role));
}

}  // namespace judge::server
