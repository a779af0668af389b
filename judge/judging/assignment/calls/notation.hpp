// Values as each language would write them.
#pragma once

#include "judging/assignment/calls/value.hpp"
#include "judging/result.hpp"

namespace judge::calls {

enum class CallLanguage { python, java, c, cpp };

/// From a code of the language table. Throws Error for a language that has no calls.
CallLanguage call_language(std::string_view code);

struct WrittenValue {
  std::string text;
  /// Where the marked part of it is.
  std::optional<std::size_t> mark;
  std::size_t mark_length = 0;

  Excerpt excerpt() const;
};

/// On one line. `marked` is null, or points into `value`.
WrittenValue written(const Value& value, CallLanguage language, const Value* marked = nullptr);

/// The same, cut to a length that suits a message.
std::string in_brief(const Value& value, CallLanguage language);

}  // namespace judge::calls
