#pragma once

#include "support/assignment.hpp"

namespace judge::test {

/// The verdict of a run's last case, and its message if it has one.
inline std::string last_case_of(const Ran& ran) {
  if (ran.out.empty()) return ran.err;
  const nlohmann::json last = ran.json()["cases"].back();
  const std::string verdict = last["verdict"];
  return verdict == "AC" ? verdict : verdict + " " + last.value("message", "");
}

/// What `judge run` prints for a person.
inline std::string report_on(const Folder& assignment, const Files& submission,
                             std::vector<std::string> options = {}) {
  const Folder folder;
  for (const auto& [name, content] : submission) folder.write(name, content);
  options.insert(options.begin(), {"run", assignment.path(), folder.path()});
  return run_judge(options).out;
}

}  // namespace judge::test
