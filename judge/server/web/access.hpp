// Who may see what. Every route names its subject, and the router holds each request to this table.
#pragma once

#include <array>

#include "server/state/accounts.hpp"

namespace judge::server {

enum class Subject {
  /// Signing in, and the style sheets and scripts.
  entrance,
  /// One's own list of problems, history and password.
  own_account,
  /// A statement, its samples and starter files, and handing in to it.
  problem,
  /// A submission's source and feedback.
  submission,
  /// Hidden cases, model solutions, whatever a hidden run printed, and the class's marks.
  teachers_own,
};

enum class Grant { no, once_released, if_own, yes };

constexpr Grant grant_for(Subject subject, Role role) {
  using enum Grant;
  // clang-format off
  constexpr std::array<std::array<Grant, 3>, 5> table{{
      // visitor  student        teacher
      {  yes,     yes,           yes},  // entrance
      {  no,      yes,           yes},  // own_account
      {  no,      once_released, yes},  // problem
      {  no,      if_own,        yes},  // submission
      {  no,      no,            yes},  // teachers_own
  }};
  // clang-format on
  return table.at(static_cast<std::size_t>(subject)).at(static_cast<std::size_t>(role));
}

}  // namespace judge::server
