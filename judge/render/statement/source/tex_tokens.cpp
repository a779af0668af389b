#include "render/statement/source/tex_tokens.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace judge {
namespace {

bool is_tex_letter(char byte) {
  return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z');
}

std::size_t command_length(std::string_view text) {
  const std::string_view name = text.substr(1);
  const auto letters = std::ranges::find_if_not(name, is_tex_letter) - name.begin();
  return std::min(text.size(), 1 + std::max<std::size_t>(letters, 1));
}

// Up to the end of `closing`; 0 if that does not come.
std::size_t length_through(std::string_view text, std::size_t from, std::string_view closing) {
  const std::size_t found = text.find(closing, from);
  return found == std::string_view::npos ? 0 : found + closing.size();
}

std::size_t environment_length(std::string_view text, std::string_view names) {
  constexpr std::string_view opening = "\\begin{";
  if (!text.starts_with(opening)) return 0;
  const std::string_view name = text.substr(opening.size(), text.find('}') - opening.size());
  if (!is_word_among(name, names)) return 0;
  return length_through(text, 0, "\\end{" + std::string(name) + '}');
}

std::size_t verbatim_length(std::string_view text, std::string_view command) {
  if (command == "\\begin") {
    return environment_length(text,
                              "verbatim verbatim* Verbatim Verbatim* BVerbatim lstlisting minted");
  }
  const std::string_view line = text.substr(0, text.find('\n'));
  std::size_t start = command.size();
  if (command == "\\url" || command == "\\href") {
    start = std::min(line.find_first_not_of(' ', start), line.size());
    return line.substr(start).starts_with('{') ? length_through(line, start, "}") : 0;
  }
  if (command != "\\verb" && command != "\\lstinline") return 0;
  if (line.substr(start).starts_with('*')) ++start;
  if (command == "\\lstinline" && line.substr(start).starts_with('[')) {
    start = length_through(line, start, "]");
  }
  if (start == 0 || start >= line.size()) return 0;
  return length_through(line, start + 1, line[start] == '{' ? "}" : line.substr(start, 1));
}

// 0 if it has an \else, since a part of it then counts.
std::size_t false_branch_length(std::string_view text) {
  int depth = 0;
  for (std::size_t at = 0; (at = text.find('\\', at)) != std::string_view::npos;) {
    const std::string_view command = text.substr(at, command_length(text.substr(at)));
    at += command.size();
    if (command.starts_with("\\if") && command != "\\iff" && command != "\\ifthenelse") ++depth;
    if (command == "\\else" && depth == 1) break;
    if (command == "\\fi" && --depth == 0) return at;
  }
  return 0;
}

}  // namespace

bool is_word_among(std::string_view word, std::string_view words) {
  if (word.empty() || word.find(' ') != std::string_view::npos) return false;
  for (std::size_t at = 0; (at = words.find(word, at)) != std::string_view::npos; ++at) {
    const std::size_t end = at + word.size();
    if ((at == 0 || words[at - 1] == ' ') && (end == words.size() || words[end] == ' '))
      return true;
  }
  return false;
}

bool TexToken::is_command_among(std::string_view names) const {
  return kind == Kind::command && is_word_among(text.substr(1), names);
}

TexToken TexCursor::next() {
  const std::string_view text = rest();
  const auto take = [&](TexToken::Kind kind, std::size_t length) {
    const TexToken token{kind, text.substr(0, length)};
    offset_ += token.text.size();
    return token;
  };
  if (text.starts_with('%')) return take(TexToken::Kind::comment, text.find('\n'));
  if (!text.starts_with('\\')) return take(TexToken::Kind::character, 1);
  const std::string_view command = text.substr(0, command_length(text));
  const std::size_t hidden =
      command == "\\iffalse" ? false_branch_length(text) : environment_length(text, "comment");
  if (hidden > 0) return take(TexToken::Kind::comment, hidden);
  const std::size_t verbatim = verbatim_length(text, command);
  return verbatim > 0 ? take(TexToken::Kind::verbatim, verbatim)
                      : take(TexToken::Kind::command, command.size());
}

bool TexCursor::skip(std::string_view word) {
  if (!rest().starts_with(word)) return false;
  offset_ += word.size();
  return true;
}

std::optional<std::string_view> TexCursor::between(char opening, char closing) {
  TexCursor ahead = *this;
  while (ahead.skip(" ") || ahead.skip("\t") || ahead.skip("\n") || ahead.skip("%\n")) {
  }
  if (!ahead.skip({&opening, 1})) return std::nullopt;
  const std::size_t start = ahead.offset_;
  for (int depth = 0; !ahead.at_end();) {
    const std::string_view token = ahead.next().text;
    if (depth == 0 && token == std::string_view(&closing, 1)) {
      offset_ = ahead.offset_;
      return text_.substr(start, offset_ - 1 - start);
    }
    depth += token == "{" ? 1 : token == "}" ? -1 : 0;
  }
  return std::nullopt;
}

std::string plain_text_of_tex(std::string_view tex) {
  static const std::map<std::string_view, std::string_view> accents = {
      {"`", "\u0300"}, {"'", "\u0301"}, {"^", "\u0302"},  {"~", "\u0303"}, {"=", "\u0304"},
      {"u", "\u0306"}, {".", "\u0307"}, {"\"", "\u0308"}, {"r", "\u030a"}, {"H", "\u030b"},
      {"v", "\u030c"}, {"c", "\u0327"}, {"k", "\u0328"}};
  static const std::map<std::string_view, std::string_view> symbols = {{"aa", "å"},
                                                                       {"AA", "Å"},
                                                                       {"ae", "æ"},
                                                                       {"AE", "Æ"},
                                                                       {"o", "ø"},
                                                                       {"O", "Ø"},
                                                                       {"l", "ł"},
                                                                       {"L", "Ł"},
                                                                       {"ss", "ß"},
                                                                       {"oe", "œ"},
                                                                       {"i", "i"},
                                                                       {"dots", "…"},
                                                                       {"ldots", "…"},
                                                                       {"TeX", "TeX"},
                                                                       {"LaTeX", "LaTeX"},
                                                                       {"texttrademark", "™"},
                                                                       {"textregistered", "®"},
                                                                       {"\\", " "},
                                                                       {",", " "},
                                                                       {"-", ""},
                                                                       {"/", ""},
                                                                       {"(", "$"},
                                                                       {")", "$"}};
  std::string plain;
  std::string_view accent;
  const auto put = [&](std::string_view text) {
    plain += text;
    plain += std::exchange(accent, {});
  };
  bool is_formula = false;
  for (TexCursor cursor(tex); !cursor.at_end();) {
    const TexToken token = cursor.next();
    if (token.text == "$") is_formula = !is_formula;
    if (is_formula) {
      plain += token.text;
    } else if (token.kind == TexToken::Kind::command) {
      const std::string_view name = token.text.substr(1);
      const bool is_word = !name.empty() && is_tex_letter(name[0]);
      if (is_word) cursor.skip(" ");
      if (accents.contains(name)) {
        accent = accents.at(name);
      } else if (symbols.contains(name) || !is_word) {
        put(symbols.contains(name) ? symbols.at(name) : name);
      }
    } else if (token.text == "-" && cursor.skip("-")) {
      put(cursor.skip("-") ? "—" : "–");
    } else if (token.text == "`") {
      put(cursor.skip("`") ? "“" : "‘");
    } else if (token.text == "'") {
      put(cursor.skip("'") ? "”" : "’");
    } else if (token.kind != TexToken::Kind::comment && token.text != "{" && token.text != "}") {
      put(token.text == "~" ? " " : token.text);
    }
  }
  return composed(join(split_words(plain), " "));
}

}  // namespace judge
