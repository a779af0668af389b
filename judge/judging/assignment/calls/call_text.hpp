// A test's call as the source text that a compiled language needs.
#pragma once

#include "problem/assignment.hpp"
#include "toolchain/project/source_text.hpp"

namespace judge::calls {

/// All names that the drivers give to a call's code and files begin so.
inline constexpr std::string_view call_prefix = "judge_call_";

/// The name by which a driver knows the call. It says nothing of the text.
std::string name_of(const CallTest& call);

/// The setup and the call, as a person reads them.
std::string invocation_of(const CallTest& call);

/// Each is a view of `text`. Blanks, comments and line ends are left out.
std::vector<Lexeme> lexemes_of(std::string_view text, Syntax syntax);

/// 1 for an opening bracket of any kind, -1 for a closing one, and otherwise 0.
int depth_change(const Lexeme& lexeme);

struct CallText {
  CallText(const CallTest& call, Syntax syntax);

  std::string name;
  std::string invocation;
  /// The setup's lines that include or import something, and so belong at the top of a file.
  std::string imports;
  /// The other lines, with the semicolons that their ends lacked.
  std::string setup;
  /// With no semicolon at its end.
  std::string expression;
  /// All names in the two, and those of them that follow no dot, arrow or scope.
  WordSet words;
  WordSet bare_words;
  /// Otherwise a compiler would blame the calls that come after it.
  bool has_paired_brackets = true;
};

}  // namespace judge::calls
