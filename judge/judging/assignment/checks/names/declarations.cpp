#include "judging/assignment/checks/names/declarations.hpp"

#include <algorithm>
#include <optional>
#include <set>

#include "base/text.hpp"

namespace judge {
namespace {

// How far the search goes for the other end of a type or of a function's head.
constexpr std::size_t longest_head = 200;

bool is_basic_type(std::string_view word) {
  return is_listed(word,
                   "auto bool boolean byte char double float int long short signed unsigned void");
}

class DeclarationFinder {
 public:
  DeclarationFinder(const Tokens& tokens, Syntax syntax) : tokens_(tokens), syntax_(syntax) {}

  std::map<std::size_t, Declaration> find() && {
    for (std::size_t place = 0; place < tokens_.size(); ++place) {
      const Token& token = tokens_[place];
      if (token.starts_line) directive_ = token.text == "#" ? place : Token::nowhere;
      if (token.starts_line && tokens_[line_start_].text == "#") after_directive_ = place;
      if (token.starts_line) line_start_ = place;
      if (token.is({"typedef", ";"})) open_lists_.erase(token.around);
      if (token.text == "typedef") typedefs_.insert(token.around);
      if (token.text == ";") typedefs_.erase(token.around);
      if (token.text == "{") note_block(place);
      if (!token.is_word || is_statement_word(token.text) || is_basic_type(token.text)) continue;
      if (const auto declared = declaration_at(place)) found_[place] = *declared;
    }
    return std::move(found_);
  }

 private:
  using Kind = Declaration::Kind;

  // The braces of a function's body, and all within them, hold statements.
  void note_block(std::size_t brace) {
    const bool follows_head = tokens_[brace - 1].is({")", "->"}) && !class_bodies_.contains(brace);
    if (follows_head || (is_local(brace) && !class_bodies_.contains(brace))) bodies_.insert(brace);
  }

  bool is_local(std::size_t place) const { return bodies_.contains(tokens_[place].around); }

  std::optional<Declaration> declaration_at(std::size_t place) {
    const Token& before = tokens_[place - 1];
    const Token& next = tokens_[place + 1];
    if (directive_ != Token::nowhere) {
      const bool is_macro = place == directive_ + 2 && before.text == "define";
      return is_macro ? std::optional(Declaration{Kind::type}) : std::nullopt;
    }
    if (names_type(place)) return Declaration{Kind::type};
    if (is_pointer_to_function(place)) return variable(place - 2, {});
    if (const auto first = start_of_untyped_names(place)) {
      return Declaration{.end = end_of_block_around(*first)};
    }
    if (enum_bodies_.contains(tokens_[place].around) && before.is({"{", ","})) {
      return Declaration{.is_member = true};
    }
    const bool is_in_class = class_bodies_.contains(tokens_[place].around);
    const std::size_t start = start_of_full_name(place);
    auto type = type_before(start);
    if (next.text == "(" && !is_local(place) && (type || start < place)) {
      const auto body = body_after(place + 1);
      if (body) bodies_.insert(*body);
      if (!body && start < place) return std::nullopt;
      // As in "vector<int> count(26);".
      const std::string_view first = tokens_[place + 2].text;
      if (!body && (first == "\"" || parse_integer(first))) return variable(place, *type);
      return Declaration{.kind = body || is_in_class ? Kind::function : Kind::prototype,
                         .parameters = items_within(tokens_, place + 1),
                         .is_member = is_in_class || start < place};
    }
    if (!next.is({"=", ";", ",", ")", "[", ":", "{", "("}) || start < place) return {};
    if (!type) type = type_of_list_before(place);
    if (!type) return std::nullopt;
    if (typedefs_.contains(tokens_[place].around)) return Declaration{Kind::type};
    if (tokens_[tokens_[place].around].text != "(" ||
        tokens_[tokens_[place].around - 1].is({"for"}))
      open_lists_[tokens_[place].around] = *type;
    if (*type == "auto" && next.text == "=" && tokens_[place + 2].text == "[" && !is_local(place)) {
      return Declaration{.kind = Kind::function, .parameters = Token::nowhere};
    }
    return variable(place, *type);
  }

  bool names_type(std::size_t place) {
    const Token& before = tokens_[place - 1];
    const Token& next = tokens_[place + 1];
    if (before.text == "using") return next.text == "=";
    if (before.text == "namespace") return next.text == "{";
    if (before.text == "}") return typedefs_.contains(tokens_[place].around);
    if (!before.is({"class", "struct", "union", "enum", "interface", "record", "typename"})) {
      return false;
    }
    if (before.is({"class", "typename"}) && next.is({",", ">", "="})) return true;
    return tokens_[place - 2].text != "." &&
           next.is({"{", ":", "<", "(", "final", "extends", "implements", "permits"});
  }

  // Of any class, struct or enumeration, with a name or without.
  std::set<std::size_t> bodies_after(std::initializer_list<std::string_view> keywords) const {
    std::set<std::size_t> bodies;
    for (std::size_t place = 0; place < tokens_.size(); ++place) {
      if (!tokens_[place].is(keywords) || tokens_[place - 1].text == ".") continue;
      const bool is_record = tokens_[place].text == "record";
      if (is_record && !tokens_[place + 1].is_word) continue;
      std::size_t end = place;
      while (end < place + longest_head && !tokens_[end].is({"{", ";", "=", ")"}) &&
             (is_record || tokens_[end].text != "(")) {
        end = tokens_.after(end);
      }
      if (tokens_[end].text == "{") bodies.insert(end);
    }
    return bodies;
  }

  // Those of "auto& [key, count]" in C++, and of "count ->" or "(key, count) ->" in Java.
  std::optional<std::size_t> start_of_untyped_names(std::size_t place) const {
    const bool is_java = syntax_ == Syntax::java;
    if (is_java && tokens_[place + 1].text == "->" && !tokens_[place - 1].is({"case", "."}))
      return place;
    const std::size_t open = tokens_[place].around;
    if (open == Token::nowhere || !tokens_[place - 1].is({"(", "[", ","})) return std::nullopt;
    std::size_t type = open - 1;
    while (open - type < 4 && tokens_[type].is({"&", "const"})) --type;
    const bool is_list =
        is_java ? tokens_[tokens_.after(open)].text == "->" && tokens_[place + 1].is({",", ")"})
                : tokens_[open].text == "[" && tokens_[type].text == "auto";
    return is_list ? std::optional(open) : std::nullopt;
  }

  std::size_t end_of_block_around(std::size_t place) const {
    std::size_t open = tokens_[place].around;
    for (std::size_t steps = 0; steps < longest_head && tokens_[open].is({"(", "["}); ++steps)
      open = tokens_[open].around;
    return open == Token::nowhere ? tokens_.size() : tokens_.after(open);
  }

  // int (*compare)(int, int)
  bool is_pointer_to_function(std::size_t place) const {
    return tokens_[place - 1].text == "*" && tokens_[place - 2].text == "(" &&
           tokens_[place + 1].text == ")" && tokens_[place + 2].text == "(";
  }

  // Where "Heap<T>::push" begins.
  std::size_t start_of_full_name(std::size_t place) const {
    const std::size_t last = place;
    while (tokens_[place - 1].text == "::" && last - place < longest_head) {
      const std::size_t scope = before_type_arguments(place - 2);
      if (!tokens_[scope].is_word) break;
      place = scope;
    }
    return place;
  }

  // The place before the "<" that pairs with a ">" at `place`, or else `place`.
  std::size_t before_type_arguments(std::size_t place) const {
    int depth = 0;
    for (std::size_t at = place; place - at < longest_head; --at) {
      const Token& token = tokens_[at];
      depth += static_cast<int>(token.text == ">") - static_cast<int>(token.text == "<");
      if (depth == 0) return at == place ? place : at - 1;
      const bool is_of_logic = token.text == "&" && tokens_[at - 1].text == "&";
      if (is_of_logic || token.is({"", ";", "{", "}", "=", "|", "!"})) break;
    }
    return place;
  }

  std::optional<std::string_view> type_before(std::size_t name) const {
    if (name == after_directive_) return std::nullopt;
    std::size_t place = name - 1;
    bool has_operator = false;
    for (; name - place < longest_head; --place) {
      const Token& token = tokens_[place];
      const bool is_of_array = token.is({"[", "]"}) && tokens_[token.partner].is({"[", "]"}) &&
                               std::max(place, token.partner) - std::min(place, token.partner) == 1;
      const bool is_of_ellipsis =
          token.text == "." && (tokens_[place - 1].text == "." || tokens_[place + 1].text == ".");
      if (!token.is({"*", "&", "const"}) && !is_of_array && !is_of_ellipsis) break;
      has_operator = has_operator || token.is({"*", "&"});
    }
    const std::size_t word = before_type_arguments(place);
    const Token& type = tokens_[word];
    if (!type.is_word || is_statement_word(type.text)) return std::nullopt;
    if (has_operator && word == place && !is_known_type(word)) return std::nullopt;
    return type.text;
  }

  // Tells "Node * next" from "width * height".
  bool is_known_type(std::size_t place) const {
    const Token& word = tokens_[place];
    const Token& before = tokens_[start_of_full_name(place) - 1];
    const bool is_in_head =
        tokens_[word.around].text == "(" && before.is({"(", ","}) &&
        (!is_local(word.around) || tokens_[word.around - 1].is({"]", "for", "catch"}));
    return is_basic_type(word.text) || word.text.ends_with("_t") || is_in_head ||
           start_of_full_name(place) == after_directive_ ||
           before.is({"", ";", "{", "}", "const", "static", "inline", "virtual", "struct"}) ||
           (before.is({":", ">"}) && !is_local(place));
  }

  // The second name in "int low = 0, *high", and the one after a struct's body.
  std::optional<std::string_view> type_of_list_before(std::size_t name) const {
    std::size_t place = name - 1;
    while (tokens_[place].is({"*", "&"})) --place;
    const auto list = open_lists_.find(tokens_[name].around);
    if (tokens_[place].text == "," && list != open_lists_.end()) return list->second;
    const bool follows_body = class_bodies_.contains(tokens_[place].partner);
    if (follows_body && tokens_[name + 1].is({";", ",", "["})) return "struct";
    return std::nullopt;
  }

  // The brace that follows the parameters at `open`, past "const", "throws X" or ": size(0)".
  std::optional<std::size_t> body_after(std::size_t open) const {
    for (std::size_t place = tokens_.after(open), steps = 0; steps < longest_head; ++steps) {
      if (tokens_[place].text == "{") return place;
      if (tokens_[place].is({"", ";", "=", ")", "}"})) break;
      place = tokens_.after(place);
    }
    return std::nullopt;
  }

  Declaration variable(std::size_t place, std::string_view type) {
    const std::size_t around = tokens_[place].around;
    Declaration declared{.type = type, .is_member = class_bodies_.contains(around)};
    if (is_local(place)) declared.end = tokens_.after(around);
    if (tokens_[around].text != "(" || tokens_[around - 2].text == "record") return declared;
    // It lasts through the body, or through the one statement of a loop without braces.
    const auto body = body_after(around);
    if (body) bodies_.insert(*body);
    declared.end = body ? tokens_.after(*body) : tokens_.after(around);
    while (!body && declared.end < around + longest_head && tokens_[declared.end].text != ";") {
      declared.end = tokens_.after(declared.end);
    }
    return declared;
  }

  const Tokens& tokens_;
  Syntax syntax_;
  const std::set<std::size_t> class_bodies_ =
      bodies_after({"class", "struct", "union", "enum", "interface", "record"});
  const std::set<std::size_t> enum_bodies_ = bodies_after({"enum"});
  std::set<std::size_t> bodies_;
  /// By the bracket around it: the type of a declaration that has not met its semicolon, and
  /// whether that is a typedef.
  std::map<std::size_t, std::string_view> open_lists_;
  std::set<std::size_t> typedefs_;
  std::size_t line_start_ = Token::nowhere;
  /// The "#" of the preprocessor's line that is being read, and the token after the last such line.
  std::size_t directive_ = Token::nowhere;
  std::size_t after_directive_ = Token::nowhere;
  std::map<std::size_t, Declaration> found_;
};

}  // namespace

std::map<std::size_t, Declaration> declarations_in(const Tokens& tokens, Syntax syntax) {
  return DeclarationFinder(tokens, syntax).find();
}

std::size_t items_within(const Tokens& tokens, std::size_t open) {
  if (tokens[open + 1].text == ")") return 0;
  std::size_t items = 1;
  int angles = 0;
  for (std::size_t place = open + 1; place < tokens.after(open); place = tokens.after(place)) {
    const Token& token = tokens[place];
    angles = std::max(
        0, angles + static_cast<int>(token.text == "<") - static_cast<int>(token.text == ">"));
    if (token.text == "," && angles == 0) ++items;
  }
  return items;
}

bool is_statement_word(std::string_view word) {
  return is_listed(word,
                   "and assert break case catch class co_await co_return co_yield const continue "
                   "default delete do else enum extends false final finally for goto if implements "
                   "import instanceof interface namespace new not null nullptr operator or package "
                   "private protected public return sizeof static struct super switch "
                   "synchronized this throw throws true try typedef union using while yield");
}

}  // namespace judge
