// What the model did in a run, as plain files in a folder:
//
//   run.json      how it ended, and what follows for the stated output
//   output        its output, unless that is stated
//   typed         the same without prompts, from a run with typed input
//   typed-result  that again, with a last result on an unfinished line
//   file-N        the Nth of the files that the test expects, from 1, unless that is stated
//
// further_prompts.hpp adds two more.
#pragma once

#include "judging/assignment/runs/exit_code.hpp"
#include "judging/assignment/test_context.hpp"

namespace judge {

/// All that a run is held to: what its test states, and the rest from the model.
struct ExpectedRun {
  ExpectedEnding ending;
  /// Any one of them will do, and a failure is told against the first. None if it does not count.
  std::vector<TextRule> outputs;
  /// The stated phrases are in the model's prompts, so they are looked for in the whole output.
  bool counts_prompts = false;
  std::optional<TextRule> errors;
  std::vector<std::pair<std::string, TextRule>> files;
  /// See Launch::script.
  std::string models_script;
  /// The model ends without asking for more input than there is.
  bool may_pause_at_end = false;
};

/// Throws Error if the record is damaged. It has no outputs if prompts are to be ignored although
/// the test does not say so, and the record does not tell what would then be expected.
ExpectedRun expected_of(const TestCase& test, bool ignores_prompts);

/// Whether only numbers are compared, and nothing that is expected has one or counts otherwise.
bool lacks_numbers(const TestCase& test, const ExpectedRun& expected);

}  // namespace judge
