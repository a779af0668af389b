// Compilers and runtimes quote the files that a problem lays over a submission, and those may hold
// the tests. This takes the quotations out of what a student is shown.
#pragma once

#include <set>
#include <string>
#include <string_view>

#include "problem/problem.hpp"

namespace judge {

/// Lines without their white space, which compilers change when they quote.
class LineSet {
 public:
  void add(std::string_view text);
  /// `line` may have a compiler's line number before it, and may be cut short with "...".
  bool has(std::string_view line) const;
  /// Whether `line` holds, among other text, one of these lines that is long and not `known`.
  bool has_part_of(std::string_view line, const LineSet& known) const;

 private:
  std::set<std::string, std::less<>> lines_;
};

class HiddenCode {
 public:
  explicit HiddenCode(const Problem& problem);

  bool empty() const { return is_empty_; }

  /// `text` with a notice for each line of the hidden files, unless it is among the `known` ones.
  std::string without_lines(std::string_view text, const LineSet& known) const;
  /// Also takes out their numbers and strings, which a message may cite apart from their lines.
  std::string without_quotations(std::string_view messages, const LineSet& known) const;
  /// And all other values too, since a compiler may work them out from the hidden ones.
  std::string without_values(std::string_view diagnostics, const LineSet& known) const;

 private:
  std::string without_literals(std::string_view messages, const LineSet& known,
                               bool are_all_numbers_hidden) const;

  bool is_empty_ = true;
  LineSet lines_;
  std::set<std::string, std::less<>> literals_;
};

}  // namespace judge
