// Finds only what no TeX would take, and names the line at which it begins, as converters do not.
#include <re2/re2.h>

#include "base/text.hpp"
#include "render/statement/source/source.hpp"
#include "render/statement/source/tex_tokens.hpp"

namespace judge {
namespace {

// Conditions, \endcenter and the like, and what changes the meaning of signs or defines commands
// in other ways.
bool is_beyond_us(std::string_view command) {
  static const RE2 pattern(
      R"(\\(if.*|If.*|end.+|catcode|let|[ex]def|lstnewenvironment|alltt|mint(inline)?|)"
      R"(.*Verb(atim.*)?|.*ShortInline|.*Document(Command|Environment)|DeclareRobustCommand))");
  return command != "\\iff" && RE2::FullMatch(command, pattern);
}

class TexChecker {
 public:
  TexChecker(const Statement& statement, const SourceText& source)
      : statement_(statement), source_(source), cursor_(source.text) {}

  void check() {
    while (!cursor_.at_end()) {
      start_ = cursor_.offset();
      const TexToken token = cursor_.next();
      if (token.kind == TexToken::Kind::command) take_command(token);
      if (token.kind == TexToken::Kind::character) take_character(token.text[0]);
    }
    require_closed_formula();
    if (!braces_.empty() && can_follow_) fail(braces_.back(), "this { is never closed", "add a }");
    if (!environments_.empty() && can_follow_) fail_unclosed_environment();
  }

 private:
  [[noreturn]] void fail(std::size_t offset, std::string_view fault,
                         std::string_view remedy) const {
    throw StatementMistake(source_.place_of_offset(offset), fault, remedy, Certainty::certain);
  }

  [[noreturn]] void fail_unclosed_environment() const {
    const auto& [name, offset] = environments_.back();
    fail(offset, fmt::format("\\begin{{{}}} is never closed", name),
         fmt::format("add \\end{{{}}}", name));
  }

  void require_closed_formula() const {
    if (!is_in_formula_ || !can_follow_) return;
    fail(last_even_line_, "a formula is never closed", "add a $, or write \\$ for a dollar sign");
  }

  void take_character(char character) {
    if (character == '$') is_in_formula_ = !is_in_formula_;
    if (character == '{') braces_.push_back(start_);
    if (character == '}' && can_follow_) {
      if (braces_.empty()) fail(start_, "this } closes nothing", "remove it, or write \\}");
      braces_.pop_back();
    }
    if (character != '\n') return;
    if (!is_in_formula_) last_even_line_ = cursor_.offset();
    const std::string_view rest = cursor_.rest();
    if (trim(rest.substr(0, rest.find('\n'))).empty()) require_closed_formula();
  }

  void take_command(const TexToken& token) {
    if (token.is_command_among("newcommand renewcommand providecommand def gdef")) {
      skip_definition(1);
    } else if (token.is_command_among("newenvironment renewenvironment")) {
      skip_definition(2);
    } else if (token.is_command_among("begin end")) {
      take_environment(token.text == "\\begin");
    } else if (token.is_command_among("( )")) {
      take_character('$');
    } else if (token.is_command_among("char string")) {
      cursor_.skip("`");
      cursor_.next();
    } else if (is_beyond_us(token.text)) {
      can_follow_ = false;
    } else if (token.text == "\\remainingsamples") {
      shown_ = statement_.samples.size();
    } else if (token.text == "\\nextsample" && ++shown_ > statement_.samples.size()) {
      if (can_follow_) throw no_sample_left(statement_, source_.place_of_offset(start_));
    }
  }

  void skip_definition(int bodies) {
    cursor_.skip("*");
    if (!cursor_.argument()) cursor_.next();
    while (!cursor_.at_end() && !cursor_.rest().starts_with('{')) {
      if (!cursor_.option()) cursor_.next();
    }
    for (int body = 0; body < bodies; ++body) {
      const std::string_view text = cursor_.argument().value_or("");
      const bool opens = text.find("\\begin") != std::string_view::npos;
      const bool closes = text.find("\\end") != std::string_view::npos;
      if (bodies == 1 && opens != closes) can_follow_ = false;
    }
  }

  void take_environment(bool opens) {
    const auto name = cursor_.argument();
    if (!name || !can_follow_) return;
    if (*name == "alltt") can_follow_ = false;
    if (opens) {
      environments_.emplace_back(*name, start_);
      return;
    }
    if (environments_.empty() || environments_.back().first != *name) {
      for (const auto& [open, offset] : environments_) {
        if (open == *name) fail_unclosed_environment();
      }
      fail(start_, fmt::format("\\end{{{}}} closes nothing", *name),
           environments_.empty() ? "remove it, or add its \\begin"
                                 : fmt::format("what is open is {}", environments_.back().first));
    }
    environments_.pop_back();
  }

  const Statement& statement_;
  const SourceText& source_;
  TexCursor cursor_;
  std::size_t start_ = 0;
  std::vector<std::size_t> braces_;
  std::vector<std::pair<std::string_view, std::size_t>> environments_;
  bool is_in_formula_ = false;
  /// The start of the last line that began outside any formula.
  std::size_t last_even_line_ = 0;
  std::size_t shown_ = 0;
  /// False after a condition or the like, since only TeX could then tell what counts.
  bool can_follow_ = true;
};

}  // namespace

void check_tex_source(const Statement& statement, const SourceText& source) {
  TexChecker(statement, source).check();
}

}  // namespace judge
