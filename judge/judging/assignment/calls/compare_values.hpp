// Whether one value passes for another. docs/calls.md has the rules.
#pragma once

#include "judging/assignment/calls/notation.hpp"
#include "judging/compare.hpp"

namespace judge::calls {

struct ValueRules {
  CallLanguage language = CallLanguage::python;
  /// Only its tolerances and `case_sensitive` count.
  CompareOptions options;
  /// The expected value is from YAML, which has fewer types than the language.
  bool is_stated = false;
};

struct ValueMismatch {
  /// The parts that differ first, within the two values. One is null if it is missing there.
  const Value* expected = nullptr;
  const Value* actual = nullptr;
  /// How they are reached, as in "[2].name".
  std::string path;
  /// They are objects that are made in different ways, and that may yet mean the same.
  bool is_unsure = false;
};

/// Nothing if `actual` passes. Sets and maps take time n log n.
std::optional<ValueMismatch> compare_values(const Value& expected, const Value& actual,
                                            const ValueRules& rules);

/// The part of a model's value that nothing can be held to, or null.
const Value* incomparable_part(const Value& value);

}  // namespace judge::calls
