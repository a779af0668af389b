#include "toolchain/project/set_aside.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "toolchain/project/c_source.hpp"

namespace judge {
namespace {

// Nobody spells these so, which lets them be taken out again.
constexpr const char* private_specifiers = "static __attribute__((__unused__ )) ";
constexpr const char* private_int = "static int __attribute__((__unused__ )) ";
constexpr const char* added_return = "; return (0x0 ); ";

class MainEditor {
 public:
  explicit MainEditor(std::string_view text) : code_(scan_source(text, Syntax::cpp).code) {
    mains_ = outline_c(code_).mains;
    if (mains_.empty()) return;
    code_ = without_directives(std::move(code_));
    CodeTokens tokens(code_);
    for (auto token = tokens.next(); !token.empty(); token = tokens.next()) {
      tokens_.push_back(token);
    }
  }

  /// What to insert, by its place in the text.
  std::map<std::size_t, std::string> insertions(const std::string& prefix) && {
    int depth = 0;
    for (std::size_t at = 0; at < tokens_.size(); ++at) {
      depth += static_cast<int>(tokens_[at] == "{") - static_cast<int>(tokens_[at] == "}");
      if (tokens_[at] != "main" || token(at + 1) != "(") continue;
      const bool is_definition = std::ranges::binary_search(mains_, place_of(at));
      const bool is_declared = is_definition || (depth == 0 && is_type(token(at - 1)));
      if (is_declared) make_private(at);
      if (is_definition && token(at - 1) != "void") return_zero_from(at);
      if (is_declared || is_call(at)) insertions_[place_of(at)] += prefix;
    }
    return std::move(insertions_);
  }

 private:
  static bool is_type(std::string_view word) {
    return word == "int" || word == "void" || word == "signed" || word == "int32_t";
  }
  static bool ends_statement(std::string_view mark) {
    return mark.empty() || mark == ";" || mark == "}";
  }

  /// Empty before the first and after the last.
  std::string_view token(std::size_t at) const { return at < tokens_.size() ? tokens_[at] : ""; }
  std::size_t place_of(std::size_t at) const { return tokens_[at].data() - code_.data(); }

  // Beginners call main to start again.
  bool is_call(std::size_t at) const {
    const std::string_view before = token(at - 1);
    if (before.empty() || before == "." || before == ">") return false;
    if (before == ":") return token(at - 2) != ":";
    return !is_identifier_letter(before.front()) || before == "return" || before == "else";
  }

  // Only main may do without a prototype, and in C++ without a type.
  void make_private(std::size_t at) {
    if (ends_statement(token(at - 1))) {
      insertions_[place_of(at)] = private_int;
    } else if (is_type(token(at - 1)) && ends_statement(token(at - 2))) {
      insertions_[place_of(at - 1)] = private_specifiers;
    }
  }

  // Only main may end without a return statement.
  void return_zero_from(std::size_t at) {
    for (int depth = 0; at < tokens_.size(); ++at) {
      if (tokens_[at] == "{") ++depth;
      if (tokens_[at] != "}" || --depth > 0) continue;
      // On the line of an unbraced `if` or loop, it would look as if it belonged to that.
      insertions_[place_of(at)] = added_return;
      if (token(at + 1) != "catch") return;
    }
  }

  std::string code_;
  std::vector<std::size_t> mains_;
  std::vector<std::string_view> tokens_;
  std::map<std::size_t, std::string> insertions_;
};

}  // namespace

void set_main_aside(std::string& text, const std::string& prefix) {
  if (text.find("main") == std::string::npos) return;
  std::string edited;
  std::size_t copied = 0;
  for (const auto& [place, insertion] : MainEditor(text).insertions(prefix)) {
    edited.append(text, copied, place - copied).append(insertion);
    copied = place;
  }
  text = edited.append(text, copied);
}

std::string with_main_restored(std::string text) {
  static const RE2 renamed(R"(\bunused\d+_main\b)");
  for (const char* insertion : {private_specifiers, private_int, added_return})
    text = replace_all(text, insertion, "");
  RE2::GlobalReplace(&text, renamed, "main");
  return text;
}

}  // namespace judge
