// A small contest to serve.
#pragma once

#include "support/served.hpp"

namespace judge::test {

/// The contest "spring" in spring/, with the teams t1, t2 and t3 and the account jury. Each one's
/// password is its login and "-secret". Problem A is `double`, whose sample is 21 and whose hidden
/// cases are 3333 and 7777. B is `negate`, with 5, and 4444.
class ContestFolder : public Folder {
 public:
  /// It lasts five hours, of which the last is frozen, and is that far along. Negative minutes put
  /// its start in the future. `keys` are further lines for contest.yaml.
  explicit ContestFolder(int minutes_gone = 30, const std::string& keys = "");

  /// Gives B points: 30 for the subtask `small`, which has 7, and 70 for `large`, which has 4444.
  void score_by_subtask() const;

  Served serve(std::vector<std::string> options = {}) const;
  static Client signed_in(const Served& served, const std::string& login);
  fs::path database() const { return *this / "spring/.judge/judge.sqlite"; }

  static constexpr const char* doubles = Course::doubles;
  static constexpr const char* negates = "print(-int(input()))\n";
};

}  // namespace judge::test
