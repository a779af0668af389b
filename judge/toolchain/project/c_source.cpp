#include "toolchain/project/c_source.hpp"

#include <algorithm>
#include <span>

#include "base/text.hpp"

namespace judge {
namespace {

using Statement = std::span<const std::string_view>;

bool has_any(Statement tokens, std::initializer_list<std::string_view> wanted) {
  return std::ranges::find_first_of(tokens, wanted) != tokens.end();
}

bool is_c_name(std::string_view token) { return is_identifier_letter(token.front()); }

// Blanks the preprocessor's lines, and returns which bytes are under an #if.
std::vector<bool> blank_directives(std::string& code) {
  std::vector<bool> is_conditional;
  int depth = 0;
  bool continues = false;
  for (const std::string_view line : split(code, '\n')) {
    CodeTokens tokens(line);
    const bool is_directive = continues || tokens.next() == "#";
    if (is_directive && !continues) {
      depth += static_cast<int>(tokens.peek().starts_with("if"));
      depth -= static_cast<int>(tokens.peek() == "endif");
    }
    continues = is_directive && trim(line).ends_with('\\');
    if (is_directive) code.replace(is_conditional.size(), line.size(), line.size(), ' ');
    is_conditional.resize(is_conditional.size() + line.size() + 1, depth > 0);
  }
  return is_conditional;
}

// "(int,char*)const" for "(int count, char* name) const".
std::string parameter_types(Statement tokens) {
  std::string types;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const std::string_view token = tokens[i];
    const bool is_last =
        i + 1 < tokens.size() && has_any(tokens.subspan(i + 1, 1), {",", ")", "["});
    const bool follows_type = i > 0 && !has_any(tokens.subspan(i - 1, 1), {"(", ",", ":", "const"});
    const bool is_name = is_c_name(token) && is_last && follows_type &&
                         !has_any(tokens.subspan(i, 1), {"char", "short", "int", "long", "double"});
    if (token != "void" && !is_name) types += token;
  }
  return types;
}

class COutliner {
 public:
  explicit COutliner(std::string code) : code_(std::move(code)) {}

  COutline read() && {
    std::vector<std::string_view> statement;
    for (auto token = tokens_.next(); !token.empty(); token = tokens_.next()) {
      if (token == "__attribute__" || token == "__declspec") {
        skip_brackets();
        continue;
      }
      if (token != "{" && token != "}" && token != ";") {
        statement.push_back(token);
        continue;
      }
      if (token == "}") {
        if (!scopes_.empty()) scopes_.pop_back();
      } else if (token == "{" && opens_scope(statement)) {
        scopes_.push_back(statement.back());
      } else {
        note(statement, token == "{");
        if (token == "{") skip_body();
      }
      statement.clear();
    }
    return std::move(outline_);
  }

 private:
  static bool opens_scope(Statement statement) {
    return has_any(statement, {"namespace"}) || (statement.size() == 1 && statement[0] == "extern");
  }

  void skip_brackets() {
    for (int depth = 0; tokens_.peek() == "(" || (depth > 0 && !tokens_.peek().empty());) {
      const std::string_view token = tokens_.next();
      depth += static_cast<int>(token == "(") - static_cast<int>(token == ")");
    }
  }

  // Braces that do not pair up, by a slip or between #if and #else, must not hide main.
  void skip_body() {
    std::string_view previous;
    for (int depth = 1; depth > 0;) {
      const std::string_view token = tokens_.next();
      if (token.empty()) return;
      if (depth == 1 && previous == "int" && token == "main" && tokens_.peek() == "(") {
        outline_.mains.push_back(token.data() - code_.data());
      }
      depth += static_cast<int>(token == "{") - static_cast<int>(token == "}");
      previous = token;
    }
  }

  void note(Statement statement, bool has_body) {
    if (has_any(statement, {"using", "typedef"})) return;
    const auto bracket = std::ranges::find(statement, "(");
    const Statement head(statement.begin(), bracket);
    const bool is_operator = has_any(head, {"operator"});
    const bool is_function =
        bracket != statement.end() && !head.empty() && (is_operator || !has_any(head, {"="}));
    const bool is_private = has_any(head, {"static"}) || has_any(scopes_, {"namespace"});
    if (is_function && !has_body) outline_.prototypes.emplace(head.back());
    if (is_function && has_body) note_function(head, {bracket, statement.end()}, is_private);
    if (is_private) return;
    const bool is_extern = !has_body && has_any(head, {"extern"}) && !has_any(head, {"="});
    if (is_operator) outline_.names.emplace("operator");
    const Statement declared = is_function ? head : statement;
    for (std::size_t i = 0; i < declared.size(); ++i) {
      const bool ends_a_name = i + 1 == declared.size() ||
                               has_any(declared.subspan(i + 1, 1), {"=", ",", "[", ":", ")"});
      if (is_c_name(declared[i]) && ends_a_name && declared[i] != "std" && declared[i] != "main") {
        (is_extern ? outline_.prototypes : outline_.names).emplace(declared[i]);
      }
    }
  }

  void note_function(Statement head, Statement parameters, bool is_private) {
    const std::size_t place = head.back().data() - code_.data();
    std::size_t first = head.size() - 1;
    while (first > 0 && (head[first - 1] == ":" || !is_c_name(head[first]) ||
                         has_any(head.subspan(first - 1, 1), {"~", "operator"}))) {
      --first;
    }
    if (head.back() == "main" && first + 1 == head.size() && scopes_.empty()) {
      outline_.mains.push_back(place);
      outline_.always_has_main = outline_.always_has_main || !is_conditional_[place];
      return;
    }
    outline_.functions.emplace(head.back());
    if (is_private || is_conditional_[place] ||
        has_any(head, {"inline", "template", "constexpr"})) {
      return;
    }
    std::string signature;
    for (const std::string_view scope : scopes_) {
      if (scope != "extern") signature.append(scope).append("::");
    }
    for (const std::string_view token : head.subspan(first)) signature += token;
    outline_.signatures.insert(signature + parameter_types(parameters));
  }

  std::string code_;
  std::vector<bool> is_conditional_ = blank_directives(code_);
  CodeTokens tokens_{code_};
  /// The last word before each open brace: a namespace's name, "namespace" or "extern".
  std::vector<std::string_view> scopes_;
  COutline outline_;
};

}  // namespace

std::vector<IncludeLine> include_lines(std::string_view text) {
  std::vector<IncludeLine> lines;
  for (const std::string_view line : split(text, '\n')) {
    CodeTokens tokens(line);
    if (tokens.next() != "#" || tokens.next() != "include") continue;
    const std::string_view opening = tokens.next();
    if (opening != "\"" && opening != "<") continue;
    const std::string_view rest(opening.end(), line.end());
    const std::size_t end = rest.find(opening == "<" ? '>' : '"');
    if (end != std::string_view::npos) lines.push_back({rest.substr(0, end), opening != "<"});
  }
  return lines;
}

std::string without_directives(std::string code) {
  blank_directives(code);
  return code;
}

COutline outline_c(std::string code) { return COutliner(std::move(code)).read(); }

}  // namespace judge
