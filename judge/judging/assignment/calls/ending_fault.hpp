// How a call's ending differs from the expected one, in words and as evidence.
#pragma once

#include "judging/assignment/calls/compare_values.hpp"
#include "judging/assignment/calls/ending.hpp"
#include "judging/verdict.hpp"

namespace judge::calls {

struct EndingFault {
  Ruling ruling;
  Excerpt expected;
  Excerpt actual;
};

/// Nothing if `got` passes. It was not cut short.
std::optional<EndingFault> fault_in_ending(const Ending& want, const Ending& got,
                                           const ValueRules& rules);

/// The value, or else what happened in its place.
Excerpt excerpt_of(const Ending& ending, CallLanguage language);

/// Why nobody can be held to the model's ending, to follow "the model solution"; or nothing.
std::optional<std::string> flaw_in_models(const Ending& ending, CallLanguage language);

}  // namespace judge::calls
