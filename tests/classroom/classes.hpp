// A small problem and ways to grade it, for the tests of `judge grade`.
#pragma once

#include <map>

#include "support/command.hpp"

namespace judge::test {

using Files = std::map<std::string, std::string>;

// The problem is to double a number. Its secret inputs are 1001 to 1004.
constexpr const char* right_script = "read n; echo $((2 * n))\n";
constexpr const char* half_right_script = "read n; echo $((n > 1002 ? 0 : 2 * n))\n";

/// The bytes of a zip.
std::string zip_of(const Files& files);

/// A folder that holds the problem `twice`, and the submissions in `in`.
class Course : public Folder {
 public:
  explicit Course(const Files& submissions = {});

  void add_problem(const std::string& name, const std::string& more_yaml = "") const;
  /// Runs `judge grade` here, with `--out out`.
  Ran grade(std::vector<std::string> arguments = {"twice", "in"}) const;
  /// The students in out/results.json, by id.
  std::map<std::string, nlohmann::json> students() const;
  /// Each student's score as JSON text, or else the status.
  Files marks() const;
};

}  // namespace judge::test
