// An assignment under construction, judged by the built command.
#pragma once

#include <map>

#include "support/command.hpp"

namespace judge::test {

using Files = std::map<std::string, std::string>;

class AssignmentFolder : public Folder {
 public:
  using Folder::Folder;

  /// `judge run --json` on a folder with these files.
  Ran run(const Files& submission, std::vector<std::string> options = {}) const {
    const Folder folder;
    for (const auto& [name, content] : submission) folder.write(name, content);
    options.insert(options.begin(), {"run", path(), folder.path(), "--json"});
    return run_judge(options);
  }

  /// The verdicts of its cases, as in "AC WA AC", or else all that the command said.
  std::string verdicts(const Files& submission, std::vector<std::string> options = {}) const {
    const Ran ran = run(submission, std::move(options));
    if (ran.out.empty()) return ran.err;
    const nlohmann::json result = ran.json();
    std::string all;
    for (const auto& test : result["cases"]) {
      all += (all.empty() ? "" : " ") + test["verdict"].get<std::string>();
    }
    return all;
  }
};

}  // namespace judge::test
