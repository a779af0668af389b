// The rules are in compare_gaps() and compare_tokens(). skip_agreement() only saves them work: it
// passes over what they would accept, a Block at a time, and never stops inside a token.
#include "judging/compare/scan.hpp"

#include <algorithm>
#include <cmath>

#include "judging/compare/number.hpp"
#include "judging/compare/numbers_only.hpp"
#include "judging/compare/window.hpp"

namespace judge::comparing {
namespace {

constexpr char fold_case(char byte) {
  return byte >= 'A' && byte <= 'Z' ? static_cast<char>(byte - 'A' + 'a') : byte;
}

// Moves to the next token and returns the newlines passed.
inline std::size_t skip_gap(Window& window) {
  std::size_t newlines = 0;
  for (; window.top_up() && is_space(*window.begin()); window.advance(1)) {
    newlines += *window.begin() == '\n' ? 1 : 0;
  }
  return newlines;
}

class Scanner {
 public:
  Scanner(FileReader expected, FileReader actual, const CompareOptions& options)
      : expected_(std::move(expected)),
        actual_(std::move(actual)),
        options_(options),
        any_spacing_(!options.space_change_sensitive && !options.line_sensitive),
        has_tolerance_(options.absolute_tolerance || options.relative_tolerance),
        absolute_(options.absolute_tolerance.value_or(0)),
        relative_(options.relative_tolerance.value_or(0)) {}

  std::optional<Mismatch> run() {
    for (;;) {
      if (inexact_run_ == 0) skip_agreement();
      if (const auto mismatch = compare_gaps()) return mismatch;
      const bool more_expected = expected_.top_up();
      const bool more_actual = actual_.top_up();
      if (!more_expected && !more_actual) return std::nullopt;
      if (!more_actual) return here(Mismatch::Kind::missing);
      if (!more_expected) return here(Mismatch::Kind::extra);
      if (const auto mismatch = compare_tokens()) return mismatch;
    }
  }

 private:
  Mismatch here(Mismatch::Kind kind) const { return {kind, expected_.offset(), actual_.offset()}; }

  void skip_agreement() {
    const char* want = expected_.begin();
    const char* got = actual_.begin();
    const unsigned free_spaces = any_spacing_ ? Block::all : 0;
    while (expected_.end() - want >= Block::size && actual_.end() - got >= Block::size) {
      const Block wanted(want);
      const Block gotten(got);
      const unsigned same = wanted.same_as(gotten);
      if ((same | (wanted.spaces() & gotten.spaces() & free_spaces)) == Block::all) {
        want += Block::size;
        got += Block::size;
        continue;
      }
      const int count = std::countr_one(same);
      want += count;
      got += count;
      const bool in_token = want != expected_.begin() && !is_space(want[-1]);
      const bool both_in_gap =
          in_token ? is_space(*want) && is_space(*got) : is_space(*want) || is_space(*got);
      if (!any_spacing_ || !both_in_gap) break;
      while (want != expected_.end() && is_space(*want)) ++want;
      while (got != actual_.end() && is_space(*got)) ++got;
    }
    for (; want != expected_.begin() && !is_space(want[-1]); --want) --got;
    expected_.advance(want - expected_.begin());
    actual_.advance(got - actual_.begin());
  }

  std::optional<Mismatch> compare_gaps() {
    if (options_.space_change_sensitive) return compare_gaps_exactly();
    const bool same_lines = skip_gap(expected_) == skip_gap(actual_);
    if (options_.line_sensitive && !same_lines && expected_.top_up() && actual_.top_up()) {
      return here(Mismatch::Kind::line_break);
    }
    return std::nullopt;
  }

  std::optional<Mismatch> compare_gaps_exactly() {
    const auto next_space = [](Window& window) {
      return window.top_up() && is_space(*window.begin()) ? *window.begin() : '\0';
    };
    while (next_space(expected_) == next_space(actual_)) {
      if (next_space(expected_) == '\0') return std::nullopt;
      expected_.advance(1);
      actual_.advance(1);
    }
    return here(Mismatch::Kind::spacing);
  }

  std::optional<Mismatch> compare_tokens() {
    if (has_tolerance_ && pass_as_numbers()) return std::nullopt;
    inexact_run_ = 0;
    Mismatch mismatch = here(Mismatch::Kind::token);
    // A token may be longer than the window, so it is taken piece by piece.
    for (;;) {
      const std::string_view want = expected_.token();
      const std::string_view got = actual_.token();
      if (want.empty() && got.empty()) return std::nullopt;
      const std::size_t count = agreeing_start(want, got);
      if (count == 0) return mismatch;
      mismatch.agreeing += count;
      expected_.advance(count);
      actual_.advance(count);
      expected_.top_up();
      actual_.top_up();
    }
  }

  bool pass_as_numbers() {
    const std::string_view want = expected_.token();
    const std::string_view got = actual_.token();
    const double wanted = value_of(want);
    // NaN, which stands for a token that is no number, fails both tests.
    const double error = std::abs(value_of(got) - wanted);
    if (!(error <= std::max(absolute_, relative_ * std::abs(wanted)))) return false;
    expected_.advance(want.size());
    actual_.advance(got.size());
    // Inexact numbers come in crowds, among which looking for equal bytes is wasted.
    inexact_run_ = (inexact_run_ + 1) % 64;
    return true;
  }

  std::size_t agreeing_start(std::string_view want, std::string_view got) const {
    const std::size_t shorter = std::min(want.size(), got.size());
    if (want.substr(0, shorter) == got.substr(0, shorter)) return shorter;
    const auto alike = [this](char a, char b) {
      return options_.case_sensitive ? a == b : fold_case(a) == fold_case(b);
    };
    return std::ranges::mismatch(want, got, alike).in1 - want.begin();
  }

  Window expected_;
  Window actual_;
  const CompareOptions& options_;
  bool any_spacing_;
  bool has_tolerance_;
  double absolute_;
  double relative_;
  unsigned inexact_run_ = 0;
};

}  // namespace

std::optional<Mismatch> find_mismatch(const fs::path& expected, const Fd& actual,
                                      const CompareOptions& options) {
  if (options.numbers_only) return find_number_mismatch(expected, actual, options);
  return Scanner(FileReader::text(expected), FileReader::raw(actual), options).run();
}

}  // namespace judge::comparing
