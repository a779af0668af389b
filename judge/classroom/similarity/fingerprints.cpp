#include "classroom/similarity/fingerprints.hpp"

#include <algorithm>
#include <unordered_map>

#include "base/text.hpp"
#include "judging/assignment/checks/names/tokens.hpp"

namespace judge {
namespace {

constexpr std::size_t tokens_in_a_row = 10;
constexpr std::size_t fewest_tokens_in_a_row = 4;

/// What each word that is no name counts as. Empty for those that can be changed or left out at
/// will.
using Vocabulary = std::unordered_map<std::string_view, std::string_view>;

constexpr std::string_view any_literal = "\"";

Vocabulary vocabulary_of(std::string_view keywords, std::string_view literals,
                         std::string_view optional) {
  Vocabulary words;
  for (const std::string_view word : split(keywords, ' ')) words[word] = word;
  for (const std::string_view word : split(literals, ' ')) words[word] = any_literal;
  for (const std::string_view word : split(optional, ' ')) words[word] = "";
  return words;
}

// C and C++ share theirs with all other languages that have braces, and so can be compared.
const Vocabulary& vocabulary_for(Syntax syntax) {
  static const Vocabulary python = vocabulary_of(
      "and as assert break class continue def del elif else except finally for if in is lambda not "
      "or raise return try while with yield",
      "True False None", "pass");
  static const Vocabulary braces = vocabulary_of(
      "break case catch class continue default delete do else enum extends for goto if new return "
      "sizeof struct switch template this throw try typedef void while",
      "true false null nullptr NULL",
      "auto bool boolean char double float int long short size_t "
      "const constexpr final inline private protected public register signed static unsigned");
  return syntax == Syntax::python ? python : braces;
}

// FNV-1a, which is the same on every machine.
std::uint64_t hash_of_text(std::string_view text) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3;
  return hash;
}

class Fingerprinter {
 public:
  Fingerprinter(const CodeFile& file, std::uint32_t number, std::vector<Fingerprint>& found)
      : tokens_(file.text, file.syntax),
        vocabulary_(vocabulary_for(file.syntax)),
        is_python_(file.syntax == Syntax::python),
        file_(number),
        found_(found) {}

  void read() {
    for (std::size_t place = 0; place < tokens_.size();) {
      if (is_python_) follow_indentation(tokens_[place]);
      if (const std::size_t end = after_what_says_nothing(place); end > place) {
        place = end;
        continue;
      }
      const Token& token = tokens_[place];
      if (token.text == ";" && tokens_[token.around].text != "(") end_statement();
      if (!token.is({"{", "}", ";"})) {
        add(token);
      } else if (!is_python_) {
        if (token.text != ";") statement_ = {part_.size()};
        follow_braces(place);
      }
      ++place;
    }
    end_statement();
    end_part();
  }

 private:
  struct Symbol {
    std::uint64_t hash = 0;
    bool is_name = false;
    std::uint32_t line = 0;
  };

  struct Statement {
    /// Its place in the part.
    std::size_t start = 0;
    bool is_past_equals = false;
    bool does_work = false;
  };

  // Imports, the standard library's qualifiers, and Python's docstrings.
  std::size_t after_what_says_nothing(std::size_t place) const {
    const Token& token = tokens_[place];
    const Token& next = tokens_[place + 1];
    if (next.is({".", "::"}) && token.is({"std", "java", "util", "System"})) return place + 2;
    if (token.around != Token::nowhere) return place;
    if (is_python_ && token.text == any_literal && token.starts_line &&
        (next.starts_line || next.text.empty())) {
      return place + 1;
    }
    const bool imports = is_python_ ? token.starts_line && token.is({"import", "from"})
                                    : token.is({"import", "package", "using"}) ||
                                          (token.text == "#" && next.is({"include", "pragma"}));
    if (!imports) return place;
    ++place;
    while (place < tokens_.size() && !tokens_[place].starts_line && tokens_[place].text != ";") {
      ++place;
    }
    return place;
  }

  void follow_indentation(const Token& token) {
    if (!token.starts_line || token.around != Token::nowhere) return;
    end_statement();
    while (!definitions_.empty() && token.indent <= definitions_.back()) {
      definitions_.pop_back();
      end_part();
    }
    if (!token.is({"def", "class"})) return;
    definitions_.push_back(token.indent);
    end_part();
  }

  // Each member of a file, a class or a namespace is a part.
  void follow_braces(std::size_t place) {
    const Token& token = tokens_[place];
    if (token.text == "}" && !scopes_.empty() && scopes_.back() == token.partner)
      scopes_.pop_back();
    if (token.around != (scopes_.empty() ? Token::nowhere : scopes_.back())) return;
    if (token.text == "{") {
      if (!opens_scope(place)) return;
      scopes_.push_back(place);
    }
    end_part();
  }

  bool opens_scope(std::size_t brace) const {
    for (std::size_t place = brace - 1; !tokens_[place].is({"", ";", "{", "}", ")", "="});
         --place) {
      if (tokens_[place].is({"class", "struct", "namespace", "interface", "object"})) return true;
    }
    return false;
  }

  void add(const Token& token) {
    std::string_view text = token.text;
    bool is_name = token.is_word;
    if (const auto word = is_name ? vocabulary_.find(text) : vocabulary_.end();
        word != vocabulary_.end()) {
      text = word->second;
      is_name = false;
    } else if (text[0] >= '0' && text[0] <= '9') {
      text = any_literal;
    }
    if (text.empty()) return;
    if (token.is({"=", ","})) {
      statement_.is_past_equals = text == "=";
    } else if (is_name ? statement_.is_past_equals : text != any_literal && text != "-") {
      statement_.does_work = true;
    }
    const Symbol symbol{hash_of_text(text), is_name, static_cast<std::uint32_t>(token.line)};
    // A string in pieces is one string.
    if (text == any_literal && !part_.empty() && part_.back().hash == symbol.hash) return;
    part_.push_back(symbol);
  }

  static std::uint32_t hash_of_row(std::span<const Symbol> row) {
    std::uint64_t hash = 0;
    for (std::size_t i = 0; i < row.size(); ++i) {
      std::uint64_t value = row[i].hash;
      if (row[i].is_name) value = std::ranges::find(row, value, &Symbol::hash) - row.begin() + 1;
      hash = (hash ^ (hash >> 29U) ^ value) * 0x9e3779b97f4a7c15;
    }
    return static_cast<std::uint32_t>(hash >> 32U);
  }

  // One that only declares names, or gives them constants, can be moved or added at will.
  void end_statement() {
    if (!statement_.does_work) part_.resize(statement_.start);
    statement_ = {part_.size()};
  }

  void end_part() {
    const std::size_t length = std::clamp(part_.size(), fewest_tokens_in_a_row, tokens_in_a_row);
    for (std::size_t start = 0; start + length <= part_.size(); ++start) {
      const auto row = std::span(part_).subspan(start, length);
      found_.push_back({hash_of_row(row), file_, row.front().line, row.back().line, start > 0});
    }
    part_.clear();
    statement_ = {};
  }

  Tokens tokens_;
  const Vocabulary& vocabulary_;
  bool is_python_;
  std::uint32_t file_;
  std::vector<Fingerprint>& found_;
  /// The function or declaration so far. No row reaches from one into the next.
  std::vector<Symbol> part_;
  Statement statement_;
  /// Those still open: the indents of Python's definitions, and the braces of classes.
  std::vector<std::size_t> definitions_;
  std::vector<std::size_t> scopes_;
};

}  // namespace

std::vector<Fingerprint> fingerprints_of(std::span<const CodeFile> files) {
  std::vector<Fingerprint> found;
  for (std::uint32_t i = 0; i < files.size(); ++i) Fingerprinter(files[i], i, found).read();
  return found;
}

FingerprintSet fingerprint_set_of(std::span<const CodeFile> files) {
  FingerprintSet set;
  for (const Fingerprint& fingerprint : fingerprints_of(files)) set.push_back(fingerprint.hash);
  std::ranges::sort(set);
  return {set.begin(), std::ranges::unique(set).begin()};
}

}  // namespace judge
