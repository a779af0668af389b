// Puts a mismatch into words. This reads the files again, which only failing outputs pay for.
#include "judging/compare.hpp"

#include <fmt/format.h>

#include <cmath>

#include "base/text.hpp"
#include "judging/compare/number.hpp"
#include "judging/compare/scan.hpp"
#include "judging/compare/window.hpp"

namespace judge {
namespace {

using comparing::Mismatch;

constexpr std::size_t longest_quote = 40;
constexpr std::size_t quote_lead_in = 10;

// What one of the files holds at a mismatch.
struct MismatchSide {
  std::size_t line = 1;
  std::uint64_t offset = 0;
  std::size_t length = 0;
  std::string quote;
  double value = NAN;
  bool is_decimal = false;
};

std::string name_of_space(std::string_view rest) {
  if (rest.empty()) return "the end of the output";
  switch (rest.front()) {
    case ' ':
      return "a space";
    case '\t':
      return "a tab";
    case '\n':
      return "a line break";
    case '\r':
      return "a carriage return";
    default:
      return "other white space";
  }
}

// Two long tokens are quoted, and marked, from where they part.
MismatchSide side_in(FileReader file, std::uint64_t offset, const Mismatch& mismatch) {
  const bool parts_late = mismatch.agreeing > longest_quote - quote_lead_in;
  MismatchSide side{.offset = parts_late ? offset + mismatch.agreeing : offset};
  comparing::Window window(std::move(file));
  side.line += window.skip_to(parts_late ? side.offset - quote_lead_in : offset);
  const std::string_view token = window.token();
  if (token.empty()) {
    side.length = window.view().empty() ? 0 : 1;
    side.quote = name_of_space(window.view());
  } else if (parts_late) {
    side.length = token.size() > quote_lead_in ? 1 : 0;
    side.quote = "..." + shorten(token, longest_quote);
  } else {
    side.length = token.size();
    side.quote = shorten(token, longest_quote);
    side.value = comparing::value_of(token);
    side.is_decimal = token.find_first_of(".eE") != std::string_view::npos;
  }
  return side;
}

// A number need not be a whole token.
MismatchSide number_in(FileReader file, std::uint64_t offset, std::size_t length) {
  comparing::Window window(std::move(file));
  MismatchSide side{.line = 1 + window.skip_to(offset), .offset = offset, .length = length};
  const std::string_view number = window.view().substr(0, length);
  side.quote = shorten(number, longest_quote);
  side.value = parse_number(number).value_or(NAN);
  side.is_decimal = number.find_first_of(".eE") != std::string_view::npos;
  return side;
}

std::string describe_numbers(const Mismatch& mismatch, const MismatchSide& want,
                             const MismatchSide& got) {
  const std::size_t before = mismatch.numbers_before;
  if (mismatch.kind == Mismatch::Kind::missing) {
    return fmt::format("expected the number {}, but the output has {}", want.quote,
                       before == 0 ? "no numbers" : "only " + count_of(before, "number"));
  }
  if (mismatch.kind == Mismatch::Kind::extra) {
    return fmt::format("line {}: expected no {}numbers, got {}", got.line,
                       before == 0 ? "" : "more ", got.quote);
  }
  return fmt::format("line {}: expected the number {}, got {}", got.line, want.quote, got.quote);
}

std::string describe_mismatch(const Mismatch& mismatch, const MismatchSide& want,
                              const MismatchSide& got) {
  if (mismatch.kind == Mismatch::Kind::missing) {
    return fmt::format("line {}: expected {}, but the output {}", want.line, want.quote,
                       got.offset == 0 ? "is empty" : "has ended");
  }
  if (mismatch.kind == Mismatch::Kind::line_break) {
    return fmt::format("line {}: {} belongs on line {}", got.line, got.quote, want.line);
  }
  return fmt::format("line {}: expected {}, got {}", got.line, want.quote, got.quote);
}

// Says what leniency would let the whole output pass, if a small one would.
std::string hint_about(const fs::path& expected, const Fd& actual, const CompareOptions& options,
                       const MismatchSide& want, const MismatchSide& got,
                       std::string& passing_tolerance) {
  const auto passes = [&](const CompareOptions& lenient) {
    return !comparing::find_mismatch(expected, actual, lenient);
  };
  const bool strict_spacing = options.space_change_sensitive || options.line_sensitive;
  CompareOptions lenient = options;
  lenient.space_change_sensitive = lenient.line_sensitive = false;
  if (strict_spacing && passes(lenient)) return " (only spacing differs)";
  CompareOptions any_case = options;
  any_case.case_sensitive = lenient.case_sensitive = false;
  if (options.case_sensitive && !options.numbers_only && passes(lenient)) {
    return !strict_spacing || passes(any_case) ? " (only letter case differs)"
                                               : " (only letter case and spacing differ)";
  }

  const double error = std::abs(got.value - want.value);
  if (std::isnan(error) || !(want.is_decimal || got.is_decimal)) return {};
  if (options.absolute_tolerance || options.relative_tolerance) {
    return fmt::format(" (off by {:.2g})", error);
  }
  for (const int decimals : {9, 6, 4, 3, 2}) {
    lenient = options;
    lenient.absolute_tolerance = lenient.relative_tolerance = std::pow(10, -decimals);
    if (!passes(lenient)) continue;
    passing_tolerance = fmt::format("1e-{}", decimals);
    return fmt::format(" ({}; a float tolerance of {} would accept it)", only_last_digits,
                       passing_tolerance);
  }
  return {};
}

}  // namespace

std::optional<Difference> compare(const fs::path& expected, const Fd& actual,
                                  const CompareOptions& options) {
  const auto mismatch = comparing::find_mismatch(expected, actual, options);
  if (!mismatch) return std::nullopt;
  const auto side = [&](FileReader file, std::uint64_t offset, std::size_t length) {
    return options.numbers_only ? number_in(std::move(file), offset, length)
                                : side_in(std::move(file), offset, *mismatch);
  };
  const MismatchSide want =
      side(FileReader::text(expected), mismatch->expected_offset, mismatch->expected_length);
  const MismatchSide got =
      side(FileReader::raw(actual), mismatch->actual_offset, mismatch->actual_length);
  Difference difference{options.numbers_only ? describe_numbers(*mismatch, want, got)
                                             : describe_mismatch(*mismatch, want, got),
                        want.offset, got.offset, want.length, got.length};
  difference.message +=
      hint_about(expected, actual, options, want, got, difference.passing_tolerance);
  return difference;
}

}  // namespace judge
