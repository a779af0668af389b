#include "judging/assignment/calls/ending_fault.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"

namespace judge::calls {
namespace {

std::string exception_of(const Ending& ending) {
  const std::string_view first_line = split(ending.message, '\n').front();
  return ending.type() + (first_line.empty() ? "" : ": ") + std::string(first_line);
}

std::string words_for_expected(const Ending& want, CallLanguage language) {
  if (want.kind == Ending::Kind::returned) return in_brief(want.value, language);
  if (want.kind == Ending::Kind::raised) return want.types.front();
  return want.exit_code ? fmt::format("it to exit with code {}", *want.exit_code) : "it to exit";
}

std::string words_for_deed(const Ending& got, CallLanguage language) {
  if (got.kind == Ending::Kind::raised)
    return (language == CallLanguage::python ? "raised " : "threw ") + exception_of(got);
  if (got.kind == Ending::Kind::exited)
    return fmt::format("exited with code {}", got.exit_code.value());
  if (got.value.kind == Value::Kind::nothing) return "returned no value";
  return "returned " + in_brief(got.value, language);
}

// Two strings are marked from where they part.
void narrow_marks(WrittenValue& one, WrittenValue& other) {
  if (!one.mark || !other.mark) return;
  const std::string_view first = std::string_view(one.text).substr(*one.mark, one.mark_length);
  const std::string_view second =
      std::string_view(other.text).substr(*other.mark, other.mark_length);
  std::size_t same = std::ranges::mismatch(first, second).in1 - first.begin();
  while (same > 0 && same < first.size() && (first[same] & 0xc0) == 0x80) --same;
  for (WrittenValue* each : {&one, &other}) {
    *each->mark += same;
    each->mark_length -= same;
  }
}

std::string words_for_mismatch(const Value& want, const Value& got, const ValueMismatch& at,
                               CallLanguage language) {
  const auto brief = [&](const Value* value) { return in_brief(*value, language); };
  if (got.kind == Value::Kind::nothing)
    return fmt::format("expected {}, but it returned no value", brief(&want));
  if (at.is_unsure) {
    return fmt::format(
        "cannot tell whether {} means the same as the model's {}; judge it by hand, or let the "
        "test call a method or read an attribute that the statement names",
        brief(at.actual), brief(at.expected));
  }
  const bool is_whole = !brief(&want).ends_with("...") && !brief(&got).ends_with("...");
  if (is_whole && brief(&want) != brief(&got))
    return fmt::format("expected {}, got {}", brief(&want), brief(&got));
  const std::string place = at.path.empty() ? "" : "at " + shorten(at.path, 60) + ": ";
  if (at.actual == nullptr) return fmt::format("{}{} is missing", place, brief(at.expected));
  if (at.expected == nullptr) return fmt::format("{}{} is one too many", place, brief(at.actual));
  const bool is_one_a_set =
      (at.expected->kind == Value::Kind::set) != (at.actual->kind == Value::Kind::set);
  const auto named = [&](const Value* value) {
    return (is_one_a_set && value->kind == Value::Kind::set ? "the set " : "") + brief(value);
  };
  return fmt::format("{}expected {}, got {}", place, named(at.expected), named(at.actual));
}

std::optional<EndingFault> fault_in_value(const Value& want, const Value& got,
                                          const ValueRules& rules) {
  if (want.kind == Value::Kind::nothing) return std::nullopt;
  const auto mismatch = compare_values(want, got, rules);
  if (!mismatch) return std::nullopt;
  WrittenValue expected = written(want, rules.language, mismatch->expected);
  WrittenValue actual = written(got, rules.language, mismatch->actual);
  if (mismatch->expected && mismatch->actual && mismatch->expected->kind == Value::Kind::string &&
      mismatch->actual->kind == Value::Kind::string) {
    narrow_marks(expected, actual);
  }
  return EndingFault{{mismatch->is_unsure ? Verdict::JE : Verdict::WA,
                      words_for_mismatch(want, got, *mismatch, rules.language)},
                     expected.excerpt(),
                     actual.excerpt()};
}

Ruling ruling_on_other_ending(const Ending& want, const Ending& got, CallLanguage language) {
  if (got.kind == Ending::Kind::unbuilt) return {Verdict::CE, got.message};
  const std::string deed = words_for_deed(got, language);
  if (got.stage == Ending::Stage::setup) return {Verdict::RTE, "the setup " + deed};
  if (got.stage != Ending::Stage::call)
    return {Verdict::RTE, fmt::format("the program {} before the call began", deed)};
  const bool is_in_order = got.kind == Ending::Kind::returned ||
                           (got.kind == Ending::Kind::exited && want.kind == got.kind);
  const Verdict verdict = is_in_order ? Verdict::WA : Verdict::RTE;
  if (want.kind == Ending::Kind::returned && want.value.kind == Value::Kind::nothing)
    return {verdict, "the call " + deed};
  return {verdict, fmt::format("expected {}, but it {}", words_for_expected(want, language), deed)};
}

}  // namespace

std::optional<EndingFault> fault_in_ending(const Ending& want, const Ending& got,
                                           const ValueRules& rules) {
  if (got.kind == want.kind && got.stage == Ending::Stage::call) {
    if (got.kind == Ending::Kind::returned) return fault_in_value(want.value, got.value, rules);
    if (got.kind == Ending::Kind::raised ? got.has_type(want.types.front())
                                         : !want.exit_code || want.exit_code == got.exit_code) {
      return std::nullopt;
    }
  }
  return EndingFault{ruling_on_other_ending(want, got, rules.language),
                     excerpt_of(want, rules.language), excerpt_of(got, rules.language)};
}

Excerpt excerpt_of(const Ending& ending, CallLanguage language) {
  switch (ending.kind) {
    case Ending::Kind::returned:
      return written(ending.value, language).excerpt();
    case Ending::Kind::raised:
      return {(language == CallLanguage::python ? "raises " : "throws ") + exception_of(ending)};
    case Ending::Kind::exited:
      return {ending.exit_code ? fmt::format("exits with code {}", *ending.exit_code) : "exits"};
    default:
      return {};
  }
}

std::optional<std::string> flaw_in_models(const Ending& ending, CallLanguage language) {
  if (ending.kind == Ending::Kind::raised && ending.is_accident) {
    return fmt::format(
        "{}; correct the call, put what it imports in `setup` and what it reads in `files`, or if "
        "that is meant, state raises: {}",
        words_for_deed(ending, language), ending.type());
  }
  const Value* part = incomparable_part(ending.value);
  if (part == nullptr) return std::nullopt;
  const std::string advice =
      part->kind == Value::Kind::too_large ? "call for a part of it, or for its size or sum"
      : part->text == "pointer"
          ? "call for what it points to, as in *f() or f()->next != NULL, or name an array"
          : "call a method or read a field of it that the statement names";
  return fmt::format("returned {}, which cannot be compared; {}", in_brief(*part, language),
                     advice);
}

}  // namespace judge::calls
