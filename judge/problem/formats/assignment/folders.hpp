// The tests in a folder: in a plain folder's namings, as NAME.run with NAME.rc, NAME.out and
// NAME.err, or as Gradescope's NAME/input and NAME/output.
#pragma once

#include "problem/formats/assignment/test_files.hpp"
#include "problem/problem.hpp"

namespace judge::assignment {

struct FolderTest {
  /// Within the folder.
  std::string name;
  std::optional<fs::path> input;
  /// What the folder states.
  RunTest run;
  /// For where neither the folder nor the assignment says how this test starts the program.
  std::optional<std::string> usual_command;
  GivenFiles files;
  std::optional<double> weight;
  std::string hint;
  /// The files that its command, its exit code and its settings were read from.
  std::vector<fs::path> descriptions;
};

/// In numeric order. Throws Error if the folder is ambiguous.
std::vector<FolderTest> tests_in_folder(const fs::path& folder, const fs::path& root);

}  // namespace judge::assignment
