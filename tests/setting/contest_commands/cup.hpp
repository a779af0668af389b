#pragma once

#include "support/command.hpp"

namespace judge::test {

/// The contest cup/, which lists bee as A and ant as B, and leaves out draft. Only bee's data is
/// generated.
class Cup : public Folder {
 public:
  Cup()
      : Folder{
            {"cup/contest.yaml",
             "name: 'Spring: Cup'\nstart_time: 2030-04-10T10:00:00+02:00\nduration: 2:30:00\n"
             "scoreboard_freeze_duration: 0:30:00\napi: https://me:secret-word@localhost\n"},
            {"cup/problems.yaml", "- {id: ant, label: B}\n- {id: bee, label: A, rgb: '#00ff00'}\n"},
            {"cup/accounts.yaml",
             "- {id: t1, username: t1, password: secret-word, type: team}\n"
             "- {id: jury, username: jury, password: secret-word2, type: admin}\n"},
            {"cup/bee/generators/generators.yaml",
             "solution: /submissions/accepted/echo.py\ndata:\n  sample: {data: {one: {in: '1'}}}\n"
             "  secret: {data: {two: {in: '2222'}}}\n"},
            {"cup/ant/data/sample/1.in", "3\r\n"},
            {"cup/ant/data/sample/1.ans", "3\n"},
            {"cup/ant/data/secret/1.in", "4444\n"},
            {"cup/ant/data/secret/1.ans", "4444\n"},
            {"cup/draft/problem.yaml", "validation: nonsense\n"}} {
    for (const char* name : {"ant", "bee"}) {
      const fs::path root = fs::path("cup") / name;
      write(root / "problem.yaml",
            fmt::format("problem_format_version: 2025-09\nname: The {0}\nuuid: {0}\n"
                        "limits: {{time_limit: 5}}\n",
                        name));
      write(root / "statement/problem.en.md", "Say it again.\n");
      write(root / "submissions/accepted/echo.py", "print(input())\n");
    }
  }

  Ran judge(std::vector<std::string> words, const fs::path& from = "") const {
    return run_judge(std::move(words), {*this / from});
  }
  void break_bee() const { write("cup/bee/problem.yaml", "name: [\n"); }
};

}  // namespace judge::test
