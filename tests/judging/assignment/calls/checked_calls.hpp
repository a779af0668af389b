// An assignment of calls, each with the result that one submission should get.
#pragma once

#include <gmock/gmock.h>

#include "support/assignment.hpp"

namespace judge::test {

struct CheckedCall {
  /// An entry of the list of tests, without its braces.
  std::string entry;
  /// How the verdict, a space and the message begin.
  std::string result;
};

inline Files assignment_files(const std::string& settings, const std::vector<CheckedCall>& calls,
                              Files files) {
  std::string& text = files["assignment.yaml"] = settings + "\ntests:\n";
  for (const CheckedCall& call : calls) text += "  - {" + call.entry + "}\n";
  return files;
}

class CallsAssignment : public AssignmentFolder {
 public:
  CallsAssignment(const std::string& settings, std::vector<CheckedCall> calls, const Files& files)
      : calls_(std::move(calls)) {
    for (const auto& [name, content] : assignment_files(settings, calls_, files))
      write(name, content);
  }

  /// Returns all that the command printed as JSON.
  std::string check(const Files& submission, std::vector<std::string> options = {}) const {
    const Ran ran = run(submission, std::move(options));
    const nlohmann::json cases = ran.out.empty() ? nlohmann::json::array() : ran.json()["cases"];
    EXPECT_EQ(cases.size(), calls_.size()) << ran;
    for (std::size_t index = 0; index < std::min(cases.size(), calls_.size()); ++index) {
      EXPECT_THAT(cases[index].value("verdict", "") + " " + cases[index].value("message", ""),
                  testing::StartsWith(calls_[index].result))
          << calls_[index].entry;
    }
    return ran.out;
  }

  /// The report for a terminal.
  std::string report(const Files& submission) const {
    const Folder folder;
    for (const auto& [name, content] : submission) folder.write(name, content);
    const Ran ran = run_judge({"run", path(), folder.path()});
    return ran.out + ran.err;
  }

 private:
  std::vector<CheckedCall> calls_;
};

}  // namespace judge::test
