// What a call is held to. The model's record is a folder of plain files:
//
//   ending   as ending.hpp has it, unless the test states `returns` or `raises`
//   output   what the model printed, if it did and the test does not state `stdout`
//   standard Ending::standard_names, in Python
//   typed/   the same with prompts ignored, where that setting might help
//
// runs/further_prompts.hpp adds two more.
#pragma once

#include "judging/assignment/calls/ending.hpp"
#include "problem/problem.hpp"

namespace judge::calls {

struct ExpectedCall {
  /// A returned value of the kind `nothing` lets any value pass.
  Ending ending;
  bool is_stated = false;
  /// Absent if what the call prints does not count.
  std::optional<TextRule> output;
};

/// From `returns` or `raises`.
std::optional<Ending> stated_ending(const CallTest& call);

/// Throws Error if neither the test nor a record says what to expect.
ExpectedCall expected_call(const TestCase& test);

/// Absent if there is no model to say.
std::optional<std::string> standard_names_in(const TestCase& test);

void write_record(const CallTest& call, const Ending& ending, const Fd& output,
                  const fs::path& folder);

}  // namespace judge::calls
