#include <re2/re2.h>

#include <algorithm>

#include "base/text.hpp"
#include "judging/assignment/calls/c_files.hpp"
#include "toolchain/leading_headers.hpp"
#include "toolchain/link_errors.hpp"

namespace judge::calls {
namespace {

constexpr std::string_view c_driver_header =
#include "judging/assignment/calls/embedded/judge_driver.h.inc"
    ;
constexpr std::string_view c_main_header =
#include "judging/assignment/calls/embedded/judge_main.h.inc"
    ;
constexpr std::string_view cpp_values_header =
#include "judging/assignment/calls/embedded/judge_values.hpp.inc"
    ;

// An assignment's -Werror is for the student's code, and C would guess at what is not declared.
std::string pragmas_for_calls(bool is_cpp) {
  std::string text;
  for (const std::string& warning : split_words(
           "pragmas pedantic unused-variable unused-but-set-variable unused-value unused-result "
           "shadow missing-declarations missing-prototypes declaration-after-statement "
           "sign-compare conversion sign-conversion discarded-qualifiers write-strings")) {
    const bool is_for_c = warning == "missing-prototypes" || warning == "discarded-qualifiers" ||
                          warning == "declaration-after-statement";
    if (!is_cpp || !is_for_c)
      text += fmt::format("#pragma GCC diagnostic ignored \"-W{}\"\n", warning);
  }
  if (is_cpp) return text;
  return text +
         "#pragma GCC diagnostic error \"-Wimplicit-function-declaration\"\n"
         "#pragma GCC diagnostic error \"-Wint-conversion\"\n";
}

// The variables that the setup gives a value, any of which may be a pointer.
WordSet variables_of(const std::string& setup) {
  WordSet variables;
  const std::vector<Lexeme> lexemes = lexemes_of(setup, Syntax::cpp);
  int depth = 0;
  for (std::size_t at = 1; at + 2 < lexemes.size(); ++at) {
    const Lexeme& before = lexemes[at - 1];
    depth += depth_change(before);
    const bool follows_type =
        before.text == "*" ||
        (before.kind == Lexeme::Kind::word && before.text != "using" && before.text != "namespace");
    if (depth == 0 && follows_type && lexemes[at].kind == Lexeme::Kind::word &&
        lexemes[at + 1].text == "=" && lexemes[at + 2].text != "=") {
      variables.emplace(lexemes[at].text);
    }
  }
  return variables;
}

// A student's header may have no guard, so none is included twice.
std::string new_directives(std::string_view lines, Words& included) {
  std::string text;
  for (const std::string_view line : split(lines, '\n')) {
    for (const fs::path& file : quoted_includes(line)) {
      const auto is_it = [&](const fs::path& name) { return name.filename() == file.filename(); };
      if (std::ranges::any_of(included, is_it)) text += "// ";
      included.push_back(file);
    }
    text.append(line) += '\n';
  }
  return text;
}

WordSet words_in(const Calls& calls) {
  WordSet words;
  for (const CallText* call : calls) {
    words.merge(WordSet(call->words));
    for (const std::string& word : call->words) {
      if (call->invocation.find("std::" + word) != std::string::npos) words.insert("std::" + word);
    }
  }
  return words;
}

class CProgram : public CallProgram {
 public:
  explicit CProgram(const Unit& unit) : is_cpp_(unit.language->family == "cpp"), files_(unit) {}

  int layouts() const override { return 3; }

  Driver driver_for(const Calls& calls, int layout) const override {
    const WordSet words = words_in(calls);
    WordSet bare_words;
    for (const CallText* call : calls) bare_words.merge(WordSet(call->bare_words));
    const CFiles::Choice choice = files_.choose(words, static_cast<CLayout>(layout));
    Driver driver{.files = {{"judge_driver.h", std::string(c_driver_header)},
                            {"judge_main.h", std::string(c_main_header)}},
                  .included_sources = choice.left_out,
                  .flags = flags()};
    std::string text;
    // Only as the first line does it come precompiled.
    if (choice.includes_whole_library)
      text += fmt::format("#include <{}>\n", whole_standard_library);
    if (is_cpp_) {
      text += "#include \"judge_values.hpp\"\n";
      driver.files["judge_values.hpp"] = cpp_values_header;
    } else {
      text += "#include \"judge_driver.h\"\n";
      driver.files["judge_main.c"] = "#include \"judge_main.h\"\n";
    }
    text += files_.include_lines_for(choice.included, words);
    text += pragmas_for_calls(is_cpp_) + files_.library_lines(words, bare_words);
    text += stand_ins() + definitions_of(calls, choice.left_out);
    driver.files[is_cpp_ ? "judge_calls.cpp" : "judge_calls.c"] = std::move(text);
    return driver;
  }

  // With no source included, the calls are the same for all who have the same headers.
  std::optional<Driver> quick_driver_for(const Calls& calls) const override {
    if (!files_.redefined_functions().empty() || !files_.headers_suffice(words_in(calls)))
      return std::nullopt;
    return driver_for(calls, static_cast<int>(CLayout::headers_only));
  }

  // A function that is never defined gets a stand-in, and so fails just the calls that reach it.
  bool mend(std::string_view diagnostics) override {
    bool has_changed = false;
    for (const std::string& symbol : undefined_symbols(diagnostics)) {
      if (!std::ranges::all_of(symbol, is_identifier_letter)) {
        has_changed |= !std::exchange(wants_mangled_names_, true);
      } else if (demangled(symbol).find('(') != std::string::npos || files_.has_function(symbol)) {
        has_changed |= missing_.insert(symbol).second;
      }
    }
    return has_changed;
  }

  // GCC speaks of an undeclared name only where it first meets it.
  bool concerns(const CompilerError& message, const CallText& call) const override {
    static const RE2 undeclared("error: implicit declaration of function \\W+(\\w+)");
    std::string name;
    return !message.call.empty() && RE2::PartialMatch(message.text, undeclared, &name) &&
           std::ranges::count(message.text, '\n') == 1 && call.bare_words.contains(name) &&
           RE2::PartialMatch(call.invocation, "\\b" + name + "\\s*\\(");
  }

 private:
  Words flags() const {
    Words flags;
    // The compiler would work out strlen("abc") without asking the student's function.
    for (const std::string& name : files_.redefined_functions())
      flags.push_back("-fno-builtin-" + name);
    if (wants_mangled_names_) flags.emplace_back("-Wl,--no-demangle");
    for (const std::string& symbol : missing_)
      flags.push_back(fmt::format("-Wl,--defsym={0}=judge_missing_{0}", symbol));
    return flags;
  }

  std::string stand_ins() const {
    std::string text;
    for (const std::string& symbol : missing_) {
      text += fmt::format(
          "{}void judge_missing_{}(void) {{ judge_missing(\"the call needs {}, which is never "
          "defined; check its name and its parameters\"); }}\n",
          is_cpp_ ? "extern \"C\" " : "", symbol, replace_all(demangled(symbol), "\"", "\\\""));
    }
    return text;
  }

  std::string body_of(const CallText& call) const {
    if (!is_cpp_) return fmt::format("{}\nJUDGE_EVALUATE(({}));", call.setup, call.expression);
    std::string text = call.setup + "\n";
    for (const std::string& variable : variables_of(call.setup)) {
      text += fmt::format(
          "auto&& judge_kept_{0} = judge_values::keep({0}, judge_values::Rank<2>());", variable);
    }
    return text +
           fmt::format("judge_begin(); judge_values::finish((({}), judge_values::Nothing()));",
                       call.expression);
  }

  std::string definitions_of(const Calls& calls, Words included) const {
    std::string text;
    std::string table;
    for (const CallText* call : calls) {
      text += fmt::format("#line 1 \"{0}\"\n{1}static void {0}(void) {{ {2}\n}}\n", call->name,
                          new_directives(call->imports, included), body_of(*call));
      table += is_cpp_ ? fmt::format("{{\"{0}\", judge_values::guarded<{0}>}},\n", call->name)
                       : fmt::format("{{\"{0}\", {0}}},\n", call->name);
    }
    return text + "#line 1 \"judge_calls\"\nconst struct judge_call judge_calls[] = {\n" + table +
           "{0, 0}};\n";
  }

  bool is_cpp_;
  CFiles files_;
  bool wants_mangled_names_ = false;
  std::set<std::string> missing_;
};

}  // namespace

std::unique_ptr<CallProgram> c_program(const Unit& unit) {
  return std::make_unique<CProgram>(unit);
}

}  // namespace judge::calls
