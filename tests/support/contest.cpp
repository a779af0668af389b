#include "support/contest.hpp"

#include <fmt/chrono.h>

namespace judge::test {

ContestFolder::ContestFolder(int minutes_gone, const std::string& keys)
    : Folder{{"spring/problems.yaml", "- {id: double, label: A}\n- {id: negate, label: B}\n"},
             {"spring/accounts.yaml", R"(
- {id: t1, username: t1, password: t1-secret, type: team, name: The Arsonists}
- {id: t2, username: t2, password: t2-secret, type: team, name: "<b>Bold</b> & Co"}
- {id: t3, username: t3, password: t3-secret, type: team, name: Null Pointers}
- {id: jury, username: jury, password: jury-secret, type: admin}
)"},
             {"spring/negate/problem.yaml",
              "problem_format_version: 2025-09\nname: Opposites\nlimits: {time_limit: 2}\n"},
             {"spring/negate/statement/problem.en.md", "Given $n$, print its opposite.\n"},
             {"spring/negate/data/sample/1.in", "5\n"},
             {"spring/negate/data/sample/1.ans", "-5\n"},
             {"spring/negate/data/secret/large/forty.in", "4444\n"},
             {"spring/negate/data/secret/large/forty.ans", "-4444\n"},
             {"spring/negate/submissions/accepted/model.py", negates}} {
  fs::create_directories(*this / "spring/double");
  fs::copy(Course() / "course/double", *this / "spring/double", fs::copy_options::recursive);
  write("spring/contest.yaml",
        fmt::format("id: spring\nname: Spring Open\nstart_time: \"{:%FT%T}Z\"\n"
                    "duration: \"5:00:00\"\nscoreboard_freeze_duration: \"1:00:00\"\n{}",
                    fmt::gmtime(std::time(nullptr) - 60L * minutes_gone), keys));
}

void ContestFolder::score_by_subtask() const {
  write("spring/negate/problem.yaml", read("spring/negate/problem.yaml") + "type: scoring\n");
  write("spring/negate/data/secret/large/test_group.yaml", "max_score: 70\n");
  write("spring/negate/data/secret/small/test_group.yaml", "max_score: 30\n");
  write("spring/negate/data/secret/small/seven.in", "7\n");
  write("spring/negate/data/secret/small/seven.ans", "-7\n");
}

Served ContestFolder::serve(std::vector<std::string> options) const {
  return Served(*this / "spring", std::move(options));
}

Client ContestFolder::signed_in(const Served& served, const std::string& login) {
  return served.signed_in(login, login + "-secret");
}

}  // namespace judge::test
