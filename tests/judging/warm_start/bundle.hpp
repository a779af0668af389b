// Assignments and whole classes, each written in one text file, so that odd programs stay readable:
//
//   Words before the first heading are a comment.
//   === NAME: START, VERDICTS, PHRASE
//   The student's main.py.
//   --- helper.py
//   Another of the student's files.
//
// START is "warm" if every case must run warm, and otherwise "any". VERDICTS are those of the
// cases, or one for all. PHRASE may be left out; the student's result or feedback must have it.
// An assignment has only headings of the second kind.
#pragma once

#include "support/assignment.hpp"

namespace judge::test {

struct BundledStudent {
  std::string name;
  bool must_be_warm = false;
  std::string verdicts;
  std::string phrase;
  Files files;
};

/// These read assignments/NAME.txt and classes/NAME.txt.
Files bundled_assignment(std::string_view name);
std::vector<BundledStudent> bundled_class(std::string_view name);

}  // namespace judge::test
