// Holds a stream or a file to what a test states of it, in time linear in its size.
#pragma once

#include "judging/compare.hpp"
#include "problem/assignment.hpp"

namespace judge {

struct TextFault {
  std::string message;
  /// For Evidence. `expected` is the whole text, or else the broken rule in words.
  Excerpt expected;
  Excerpt actual;
  /// See Difference.
  std::string passing_tolerance;
};

/// Nothing if `actual`, an in-memory file, keeps the rule. CRLF and a byte-order mark are harmless.
/// A whole text that is binary must be equal byte for byte.
std::optional<TextFault> check_text(const TextRule& rule, const Fd& actual,
                                    const CompareOptions& options);

/// Nothing if any of the readings keeps any of the rules. Otherwise the first fault.
std::optional<TextFault> check_readings(std::span<const TextRule> rules,
                                        std::span<const Fd> readings,
                                        const CompareOptions& options);

/// What the rule asks for, as Evidence::expected.
Excerpt excerpt_of(const TextRule& rule);

/// Whether it has more than a whole text.
bool has_phrases(const TextRule& rule);

}  // namespace judge
