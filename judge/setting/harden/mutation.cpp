#include "setting/harden/mutation.hpp"

#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "base/text.hpp"

namespace judge {
namespace {

bool is_among(std::string_view text, std::initializer_list<std::string_view> choices) {
  return std::ranges::find(choices, text) != choices.end();
}

bool is_comparison(std::string_view text) {
  return is_among(text, {"<", "<=", ">", ">=", "==", "!="});
}

class MutationFinder {
 public:
  MutationFinder(std::string_view source, Syntax syntax)
      : source_(source), syntax_(syntax), tokens_(tokenize(source, syntax)) {}

  std::vector<Mutation> find() && {
    for (std::size_t at = 0; at < tokens_.size(); ++at) {
      if (tokens_[at].kind == TokenKind::angle || is_array_size(at)) {
        if (text(at) == "[") shorten_array(at);
        const std::size_t end = tokens_[at].partner;
        for (; at < end; ++at) narrow_type(at);
        continue;
      }
      track_context(at);
      shift_comparison(at);
      change_number(at);
      drop_conditions(at);
      drop_reset(at);
      narrow_type(at);
    }
    std::ranges::stable_sort(found_, {}, &Mutation::begin);
    return std::move(found_);
  }

 private:
  using TokenKind = SourceToken::Kind;
  // Tokens from `first` to `last`, both included.
  struct Span {
    std::size_t first;
    std::size_t last;
  };

  // Also before the start, where the place wraps round.
  std::string_view text(std::size_t at) const {
    return at < tokens_.size() ? tokens_[at].text : ";";
  }
  bool is_word(std::size_t at) const {
    return at < tokens_.size() && tokens_[at].kind == TokenKind::word;
  }
  std::size_t begin_of(std::size_t at) const { return tokens_[at].text.data() - source_.data(); }
  std::size_t end_of(std::size_t at) const { return begin_of(at) + tokens_[at].text.size(); }
  std::string between(std::size_t begin, std::size_t end) const {
    return std::string(source_.substr(begin, end - begin));
  }

  void add(Mutation::Kind kind, Span span, std::string replacement) {
    if (span.first > span.last || span.last >= tokens_.size()) return;
    if (!seen_.emplace(span.first, span.last, replacement).second) return;
    if (syntax_ == Syntax::python || is_constant_ || depth_ == 0)
      kind = Mutation::Kind::compile_time;
    found_.push_back({kind, begin_of(span.first), end_of(span.last), std::move(replacement)});
  }

  void track_context(std::size_t at) {
    depth_ += text(at) == "{" ? 1 : text(at) == "}" ? -1 : 0;
    if (is_among(text(at), {";", "{", "}"})) is_constant_ = false;
    if (is_among(text(at), {"const", "constexpr", "static", "static_assert", "case", "enum"})) {
      is_constant_ = true;
    }
  }

  bool ends_clause(std::size_t at) const {
    const std::string_view token = text(at);
    const bool assigns = tokens_[at].kind == TokenKind::sign && token.ends_with('=');
    return (assigns && !is_comparison(token)) || (token == "->" && syntax_ == Syntax::java) ||
           is_among(token, {"&&",   "||",    "and", "or",     "?",      ":",     ",",
                            ";",    "{",     "}",   "\n",     "return", "if",    "elif",
                            "else", "while", "for", "assert", "yield",  "lambda"});
  }

  bool opens(std::size_t at) const { return tokens_[at].partner > at; }
  bool closes(std::size_t at) const {
    return is_among(text(at), {")", "]"}) || (tokens_[at].kind == TokenKind::angle && !opens(at));
  }

  // The longest expression around a token that holds no logical operator outside brackets.
  Span clause_around(std::size_t at) const {
    Span span{closes(at) ? tokens_[at].partner : at, opens(at) ? tokens_[at].partner : at};
    while (span.first > 0 && !ends_clause(span.first - 1) && !opens(span.first - 1)) {
      span.first = closes(span.first - 1) ? tokens_[span.first - 1].partner : span.first - 1;
    }
    while (span.last + 1 < tokens_.size() && !ends_clause(span.last + 1) &&
           !closes(span.last + 1)) {
      span.last = opens(span.last + 1) ? tokens_[span.last + 1].partner : span.last + 1;
    }
    return span;
  }

  void shift_comparison(std::size_t at) {
    const std::string_view sign = text(at);
    if (!is_among(sign, {"<", "<=", ">", ">="}) || text(at - 1) == "operator") return;
    const Span clause = clause_around(at);
    add(Mutation::Kind::condition, clause,
        between(begin_of(clause.first), begin_of(at)) + sign[0] + (sign.size() == 1 ? "=" : "") +
            between(end_of(at), end_of(clause.last)));
  }

  void change_number(std::size_t at) {
    if (tokens_[at].kind != TokenKind::number) return;
    const Span span{at, at};
    if (const std::string plain = lowercase(text(at)); plain.ends_with('l')) {
      return add(Mutation::Kind::compile_time, span, plain.substr(0, plain.find('l')));
    }
    const auto number = parse_number(replace_all(replace_all(text(at), "'", ""), "_", ""));
    if (!number || *number > 9e18) return;
    const auto value = static_cast<long long>(*number);
    const std::string_view before = text(at - 1);
    if (value >= 10'000) {
      // An "infinity" or a capacity that is too small.
      if (before == "=")
        add(Mutation::Kind::compile_time, span, std::to_string(value / 10'000 * 3));
      return;
    }
    const bool is_offset = is_among(before, {"+", "-"}) || is_comparison(before);
    const bool is_start = before == "=" || (before == "(" && text(at - 2) == "range");
    if (!parse_integer(text(at)) || !(is_offset || is_start)) return;
    // "x >= 1" for "x >= 0" would be the same mutant as "x > 0".
    if (!is_among(before, {">=", "<"})) add(Mutation::Kind::value, span, std::to_string(value + 1));
    if (value > 0 && !is_among(before, {">", "<="}))
      add(Mutation::Kind::value, span, std::to_string(value - 1));
  }

  std::string truth(bool value) const {
    if (syntax_ == Syntax::python) return value ? "True" : "False";
    if (syntax_ == Syntax::c) return value ? "1" : "0";
    return value ? "true" : "false";
  }

  void drop_conditions(std::size_t at) {
    const auto is_and = [&](std::size_t place) { return is_among(text(place), {"&&", "and"}); };
    if (at + 2 >= tokens_.size()) return;
    if (at > 0 && (is_and(at) || is_among(text(at), {"||", "or"})) && text(at - 1) != "auto") {
      for (const Span clause : {clause_around(at - 1), clause_around(at + 1)}) {
        add(Mutation::Kind::condition, clause,
            truth(is_and(clause.first - 1) || is_and(clause.last + 1)));
      }
    }
    if (!is_among(text(at), {"if", "elif"})) return;
    const bool is_python = syntax_ == Syntax::python;
    if (!is_python && text(at + 1) != "(") return;
    const Span clause = clause_around(at + (is_python ? 1 : 2));
    if (!is_among(text(clause.last + 1), {")", ":", "else", "]"})) return;
    for (const bool value : {false, true}) add(Mutation::Kind::condition, clause, truth(value));
  }

  // A statement that clears what the last case left behind, or puts things in order.
  void drop_reset(std::size_t at) {
    if (!is_among(text(at), {"clear", "memset", "fill", "sort"}) || text(at + 1) != "(") return;
    const Span call = clause_around(at);
    if (is_among(text(call.first - 1), {";", "{", "}", "\n"}) &&
        is_among(text(call.last + 1), {";", "\n"})) {
      add(Mutation::Kind::compile_time, call, syntax_ == Syntax::python ? "pass" : "");
    }
  }

  void narrow_type(std::size_t at) {
    if (syntax_ == Syntax::python || text(at - 1) == "long") return;
    if (is_among(text(at), {"long", "int64_t", "uint64_t", "ll", "LL", "__int128"})) {
      const bool is_being_defined = text(at - 1) == "using" || text(at + 1) == ";";
      Span type{at, at};
      while (is_among(text(type.last + 1), {"long", "int"})) ++type.last;
      if (!is_being_defined || text(at) == "long") add(Mutation::Kind::compile_time, type, "int");
    }
    if (text(at) == "double") add(Mutation::Kind::compile_time, {at, at}, "float");
    if (text(at) == "int" && is_word(at + 1) && text(at + 2) == "[" && text(at - 1) != "const") {
      add(Mutation::Kind::compile_time, {at, at}, "short");
    }
  }

  // As in "int a[9][9], b[9]" and "new int[9]".
  bool is_array_size(std::size_t at) const {
    if (syntax_ == Syntax::python || text(at) != "[" || text(at + 1) == "]") return false;
    std::size_t name = at - 1;
    while (text(name) == "]") name = tokens_[name].partner - 1;
    if (!is_word(name) || name == 0 || text(name) == "auto") return false;
    if (depth_ == 0 || tokens_[name - 1].kind == TokenKind::angle) return true;
    return is_word(name - 1) && !is_among(text(name - 1), {"return", "else", "and", "or", "not"});
  }

  void shorten_array(std::size_t open) {
    const Span size{open + 1, tokens_[open].partner - 1};
    const std::string old = between(begin_of(size.first), end_of(size.last));
    const auto literal = parse_integer(old);
    if (literal && *literal < 20) return;
    add(syntax_ == Syntax::java ? Mutation::Kind::value : Mutation::Kind::compile_time, size,
        literal ? std::to_string(*literal - *literal / 10) : fmt::format("({}) / 2", old));
  }

  std::string_view source_;
  Syntax syntax_;
  std::vector<SourceToken> tokens_;
  std::vector<Mutation> found_;
  std::set<std::tuple<std::size_t, std::size_t, std::string>> seen_;
  int depth_ = 0;
  bool is_constant_ = false;
};

// It includes no header and avoids the word "int", which programs are known to redefine.
constexpr std::string_view c_switch =
    R"(char* judge_getenv(const char*) __asm__("getenv");
signed judge_atoi(const char*) __asm__("atoi");
static signed judge_mutant;
__attribute__((constructor(101))) static void judge_choose(void) {{
  judge_mutant = judge_atoi(judge_getenv("{}"));
}}
)";

constexpr std::string_view java_switch = R"(
class JudgeMutant {{ static final int CHOSEN = Integer.parseInt(System.getenv("{}")); }}
)";

}  // namespace

std::vector<Mutation> find_mutations(std::string_view source, Syntax syntax) {
  return MutationFinder(source, syntax).find();
}

std::string mutated(std::string_view source, const Mutation& mutation) {
  return std::string(source).replace(mutation.begin, mutation.end - mutation.begin,
                                     mutation.replacement);
}

std::string mutant_schema(std::string_view source, Syntax syntax,
                          std::span<const Mutation> mutations) {
  // Each expression e becomes (chosen == k ? (replacement) : (e)), where e may hold others.
  std::vector<const Mutation*> outermost_first;
  for (const Mutation& mutation : mutations) outermost_first.push_back(&mutation);
  std::ranges::stable_sort(outermost_first, std::greater(), &Mutation::end);
  std::vector<std::string> before(source.size() + 1);
  for (const Mutation* mutation : outermost_first) {
    before[mutation->begin] +=
        fmt::format("({0} == {1} ? {2}({3}) : {2}(",
                    syntax == Syntax::java ? "JudgeMutant.CHOSEN" : "judge_mutant",
                    mutation - mutations.data() + 1,
                    mutation->kind == Mutation::Kind::condition ? "!!" : "", mutation->replacement);
    before[mutation->end].insert(0, "))");
  }
  if (syntax == Syntax::java) {
    before.back() += fmt::format(java_switch, mutant_variable);
  } else {
    // After the includes, so that a precompiled header still applies.
    const std::size_t start = tokenize(source, syntax).front().text.data() - source.data();
    before[start].insert(0, fmt::format(c_switch, mutant_variable));
  }
  std::string result;
  for (std::size_t at = 0; at < source.size(); ++at) result.append(before[at]) += source[at];
  return result + before.back();
}

}  // namespace judge
