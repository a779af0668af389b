#include "judging/assignment/calls/call_text.hpp"

#include <algorithm>

#include "base/hash.hpp"
#include "base/text.hpp"

namespace judge::calls {
namespace {

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

// Whether a statement ends between two lexemes, which are in no bracket and on different lines.
bool ends_statement(const Lexeme& last, const Lexeme& next, std::string_view setup) {
  const std::string_view before(setup.begin(), last.text.end());
  const bool is_step = before.ends_with("++") || before.ends_with("--");
  const bool may_end = last.kind == Lexeme::Kind::mark
                           ? is_one_of(last.text, {")", "]", "}"}) || is_step
                           : !is_one_of(last.text, {"else", "do", "try", "new"});
  return may_end && next.kind == Lexeme::Kind::word &&
         !(last.text == "}" && is_one_of(next.text, {"else", "while", "catch", "finally"}));
}

std::string with_semicolons(std::string_view setup, Syntax syntax) {
  const std::vector<Lexeme> lexemes = lexemes_of(setup, syntax);
  std::string text;
  const char* copied = setup.data();
  int depth = 0;
  bool is_condition = false;
  for (std::size_t index = 0; index + 1 < lexemes.size(); ++index) {
    const Lexeme& last = lexemes[index];
    const Lexeme& next = lexemes[index + 1];
    if (depth == 0 && last.text != "(") is_condition = is_one_of(last.text, {"if", "for", "while"});
    depth += depth_change(last);
    const bool ends_line = std::find(last.text.end(), next.text.begin(), '\n') != next.text.begin();
    if (depth > 0 || is_condition || !ends_line || !ends_statement(last, next, setup)) continue;
    text.append(copied, last.text.end()).append(";");
    copied = last.text.end();
  }
  if (lexemes.empty()) return "";
  text.append(copied, lexemes.back().text.end());
  return text.ends_with(';') ? text : text + ';';
}

}  // namespace

std::string name_of(const CallTest& call) {
  const Key key = Key("call 1").add("setup", call.setup).add("call", call.expression);
  return std::string(call_prefix) + key.digest().substr(0, 16);
}

std::string invocation_of(const CallTest& call) {
  return std::string(trim(std::string(trim(call.setup)) + '\n' + call.expression));
}

std::vector<Lexeme> lexemes_of(std::string_view text, Syntax syntax) {
  std::vector<Lexeme> lexemes;
  SourceScanner scanner(text, syntax);
  for (Lexeme next = scanner.next(); next.kind != Lexeme::Kind::end; next = scanner.next()) {
    if (!next.is_blank() && !next.ends_line()) lexemes.push_back(next);
  }
  return lexemes;
}

int depth_change(const Lexeme& lexeme) {
  return static_cast<int>(is_one_of(lexeme.text, {"(", "[", "{"})) -
         static_cast<int>(is_one_of(lexeme.text, {")", "]", "}"}));
}

CallText::CallText(const CallTest& call, Syntax syntax)
    : name(name_of(call)), invocation(invocation_of(call)) {
  std::string statements;
  for (const std::string_view line : split(call.setup, '\n')) {
    const bool is_import = trim(line).starts_with(syntax == Syntax::java ? "import " : "#");
    (is_import ? imports : statements).append(line);
    if (is_import && syntax == Syntax::java && line.find(';') == std::string_view::npos)
      imports += ';';
    (is_import ? imports : statements) += '\n';
  }
  setup = with_semicolons(statements, syntax);
  std::vector<Lexeme> own = lexemes_of(call.expression, syntax);
  while (!own.empty() && own.back().text == ";") own.pop_back();
  if (!own.empty()) expression.assign(call.expression.data(), own.back().text.end());

  for (const std::string* text : {&setup, &expression}) {
    int depth = 0;
    for (const Lexeme& lexeme : lexemes_of(*text, syntax)) {
      depth += depth_change(lexeme);
      has_paired_brackets = has_paired_brackets && depth >= 0;
      if (lexeme.kind != Lexeme::Kind::word) continue;
      words.emplace(lexeme.text);
      const std::string_view before = trim({text->data(), lexeme.text.begin()});
      const bool follows_arrow = syntax != Syntax::java && before.ends_with("->");
      if (!before.ends_with('.') && !before.ends_with("::") && !follows_arrow)
        bare_words.emplace(lexeme.text);
    }
    has_paired_brackets = has_paired_brackets && depth == 0;
  }
}

}  // namespace judge::calls
