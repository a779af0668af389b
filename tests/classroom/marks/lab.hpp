// A small assignment and its class.
#pragma once

#include <map>

#include "support/command.hpp"

namespace judge::test {

using Files = std::map<std::string, std::string>;

constexpr const char* doubles = "read n; echo $((2 * n))\n";
constexpr const char* doubles_small = "read n; echo $((n > 9 ? 0 : 2 * n))\n";

/// A folder with the assignment `lab`, and the submissions in `in`.
class Lab : public Folder {
 public:
  /// Its tests are worth 4 and 12 points, and `doubles_small` passes the first.
  explicit Lab(const Files& submissions, const std::string& more_yaml = "") {
    write("lab/solution/twice.sh", doubles);
    describe(more_yaml);
    for (const auto& [name, content] : submissions) write("in/" + name, content);
  }

  void describe(const std::string& more_yaml) const {
    write("lab/assignment.yaml",
          "time_limit: 5\ntests:\n"
          "  - {name: small, stdin: '3', points: 4, visible: true}\n"
          "  - {name: large, stdin: '4321', points: 12, hint: Try four digits}\n" +
              more_yaml);
  }

  Ran grade(std::vector<std::string> options = {}, const std::string& from = "in") const {
    options.insert(options.begin(), {"grade", "lab", from, "--out", "out"});
    return run_judge(options, {path()});
  }

  nlohmann::json results() const { return nlohmann::json::parse(read("out/results.json")); }

  /// Grades, and gives "id=mark" or "id=status" for each student, or else the error.
  std::string marks(std::vector<std::string> options = {}, const std::string& from = "in") const {
    const Ran ran = grade(std::move(options), from);
    if (ran.out.empty()) return ran.err;
    const nlohmann::json all = results();
    std::string text;
    for (const auto& student : all["students"]) {
      text += fmt::format("{}{}={}", text.empty() ? "" : " ", student["id"].get<std::string>(),
                          student["score"].is_null()
                              ? student["status"].get<std::string>()
                              : fmt::format("{}", student["score"].get<double>()));
    }
    return text;
  }

  void adjust(std::string_view bytes) const { write("out/adjustments.csv", bytes); }
  std::string adjustments() const { return read("out/adjustments.csv"); }
  std::string page_of(const std::string& id) const { return read("out/feedback/" + id + ".html"); }
};

constexpr const char* style_points = "  - {manual: Style, points: 4, hint: Name things well}\n";

}  // namespace judge::test
