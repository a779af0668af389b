// The results of a submission on a suite, by the tests' names.
#pragma once

#include "support/assignment.hpp"

namespace judge::test {

/// As in "add AC, remove WA", without the suite's name; or else all that the command said.
inline std::string named_verdicts(const Ran& ran) {
  if (ran.out.empty()) return ran.err;
  const nlohmann::json result = ran.json();
  std::string all;
  for (const auto& test : result["cases"]) {
    const std::string name = test["name"];
    all += (all.empty() ? "" : ", ") + name.substr(name.find('/') + 1) + " " +
           test["verdict"].get<std::string>();
  }
  return all;
}

/// What `judge run` shows of the first failure.
inline std::string shown_for(const AssignmentFolder& assignment, const Files& submission) {
  const Folder folder;
  for (const auto& [name, content] : submission) folder.write(name, content);
  const Ran ran = run_judge({"run", assignment.path(), folder.path()});
  return ran.out + ran.err;
}

}  // namespace judge::test
