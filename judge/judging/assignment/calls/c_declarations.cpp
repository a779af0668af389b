#include "judging/assignment/calls/c_declarations.hpp"

#include <re2/re2.h>

#include <algorithm>

namespace judge::calls {
namespace {

// Those that libraries test for begin with an underscore, but for one.
bool has_macro_that_matters(const CCode& source, const WordSet& declared, const WordSet& words) {
  static const RE2 macro(R"(#\s*(?:define|undef)\s+(\w+))", RE2::Latin1);
  re2::StringPiece rest(source.text);
  for (std::string name; RE2::FindAndConsume(&rest, macro, &name);) {
    if (words.contains(name) || declared.contains(name) || name[0] == '_' || name == "NDEBUG")
      return true;
  }
  return false;
}

bool mentions(const CCode& code, const std::string& pattern) {
  return RE2::PartialMatch(code.text, RE2(pattern, RE2::Latin1));
}

// A call that links surely reaches the source's function only if that is the one function of its
// name, and the headers give its parameters: in C, "f()" gives none.
bool may_differ_from_declaration(const std::string& name, const CCode& source,
                                 const CCode& headers) {
  if (source.overloads.count(name) > 1 || !headers.overloads.contains(name)) return true;
  if (name.starts_with("operator")) return mentions(headers, R"(\boperator\b[^;{}]*\{)");
  const std::string opening = "\\b" + RE2::QuoteMeta(name) + R"(\s*\()";
  return mentions(headers, opening + R"([^;{}]*\{)") ||
         (mentions(headers, opening + R"(\s*\))") &&
          !mentions(source, opening + R"(\s*(void)?\s*\))"));
}

bool has_undeclared_overload(const CCode& source, const CCode& headers, const WordSet& words) {
  return std::ranges::any_of(source.overloads, [&](const std::string& name) {
    return (words.contains(name) || name.starts_with("operator")) &&
           may_differ_from_declaration(name, source, headers);
  });
}

bool has_specialisation_or_pragma(const CCode& source) {
  static const RE2 either(R"(\btemplate\s*<\s*>|\b_Pragma\b|#\s*pragma\b)", RE2::Latin1);
  return RE2::PartialMatch(source.text, either);
}

// Each compilation has its own copy of these.
bool has_private_state(const CCode& headers) {
  static const RE2 unnamed_namespace(R"(\bnamespace\s*\{)", RE2::Latin1);
  return headers.has_statics || RE2::PartialMatch(headers.text, unnamed_namespace);
}

// A value is written with its << only where the streams have been included.
bool may_need_streams(const CCode& headers, const WordSet& words) {
  static const RE2 streams(R"(#\s*include\s*<((io|o|s|f)stream|bits/stdc\+\+\.h)>)", RE2::Latin1);
  static const RE2 printable(R"(\boperator(\s*<<|\s+\w)|\b(bitset|error_code)\b)", RE2::Latin1);
  return !RE2::PartialMatch(headers.text, streams) &&
         (words.contains("bitset") || RE2::PartialMatch(headers.text, printable));
}

}  // namespace

bool adds_to_meaning(const CCode& source, const CCode& headers, const WordSet& words) {
  const WordSet declared = identifiers_in(headers.text);
  const auto is_only_in_source = [&](const std::string& name) {
    return words.contains(name) && !declared.contains(name);
  };
  return std::ranges::any_of(source.names, is_only_in_source) ||
         has_macro_that_matters(source, declared, words) ||
         has_undeclared_overload(source, headers, words) || has_specialisation_or_pragma(source) ||
         has_private_state(headers) || may_need_streams(headers, words);
}

}  // namespace judge::calls
