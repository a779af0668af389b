#include <re2/re2.h>

#include <algorithm>

#include "base/text.hpp"
#include "judging/assignment/calls/call_program.hpp"
#include "toolchain/jvm_source.hpp"

namespace judge::calls {
namespace {

constexpr std::string_view java_driver =
#include "judging/assignment/calls/embedded/Driver.java.inc"
    ;

constexpr std::string_view usual_imports =
    "import java.util.*; import java.util.function.*; import java.util.stream.*; "
    "import java.io.*; import java.math.*;";

/// Only a lambda takes a call with or without a value, but it cannot see a variable that changes.
enum class JavaForm { lambda, value, statement };

struct JavaFile {
  JavaOutline outline;
  WordSet words;
  /// The methods of its top-level types, each with its type.
  std::map<std::string, std::string> methods;
};

JavaFile read_java(std::string_view text, const std::string& stem) {
  JavaFile file{outline_java(text)};
  // So it is found even if a syntax error hides its class.
  if (file.outline.types.empty()) file.outline.types.push_back(stem);
  const std::vector<Lexeme> lexemes = lexemes_of(text, Syntax::java);
  std::string_view type;
  int depth = 0;
  for (std::size_t at = 1; at + 1 < lexemes.size(); ++at) {
    const Lexeme& before = lexemes[at - 1];
    const std::string_view word = lexemes[at].text;
    depth += depth_change(before);
    if (lexemes[at].kind != Lexeme::Kind::word) continue;
    file.words.emplace(word);
    if (depth == 0 && std::ranges::count(file.outline.types, word) > 0 &&
        (before.text == "class" || before.text == "interface" || before.text == "enum" ||
         before.text == "record")) {
      type = word;
    }
    const bool follows_type = (before.kind == Lexeme::Kind::word && before.text != "new") ||
                              before.text == ">" || before.text == "]";
    if (depth == 1 && follows_type && lexemes[at + 1].text == "(" && word != type && !type.empty())
      file.methods.emplace(word, type);
  }
  return file;
}

// Whether the name at `at` is called with nothing before it, and is not being declared.
bool is_bare_call(const std::vector<Lexeme>& lexemes, std::size_t at) {
  if (at + 1 == lexemes.size() || lexemes[at + 1].text != "(") return false;
  if (at > 0 && (lexemes[at - 1].text == "." || lexemes[at - 1].text == "new")) return false;
  int depth = 0;
  do {
    depth += depth_change(lexemes[++at]);
  } while (depth > 0 && at + 1 < lexemes.size());
  return at + 1 == lexemes.size() ||
         (lexemes[at + 1].text != "{" && lexemes[at + 1].text != "throws");
}

// A wrong guess costs only another compilation.
JavaForm first_form_of(const CallText& call) {
  static const RE2 change(R"((?:^|[;{})])\s*(\w+)\s*(?:\+\+|--|[-+*/]?=[^=]))");
  const WordSet used = identifiers_in(call.expression);
  re2::StringPiece rest(call.setup);
  for (std::string name; RE2::FindAndConsume(&rest, change, &name);) {
    if (used.contains(name)) return JavaForm::value;
  }
  return JavaForm::lambda;
}

class JavaProgram : public CallProgram {
 public:
  JavaProgram(const Unit& unit, const Calls& calls, WordSet owed_classes)
      : unit_(unit), owed_classes_(std::move(owed_classes)) {
    for (const std::string& name : unit.sources)
      files_[name] = read_java(unit.files.at(name).content, fs::path(name).stem());
    for (const CallText* call : calls) forms_[call->name] = first_form_of(*call);
  }

  int layouts() const override { return 1; }

  Driver driver_for(const Calls& calls, int) const override {
    Driver driver{.files = {{"judge_calls/Driver.java", std::string(java_driver)}},
                  .entry = "judge_call_main",
                  .included_sources = unit_.sources};
    std::string cases;
    for (const CallText* call : calls) {
      const Words needed = files_needed_by(*call);
      for (const std::string& name : needed) std::erase(driver.included_sources, name);
      const std::string package = package_for(needed);
      driver.files[call->name + ".java"] = class_for(*call, package, needed);
      cases += fmt::format("case \"{0}\": {1}{0}.judge_call(); break;\n", call->name, package);
    }
    driver.files["judge_call_main.java"] = fmt::format(
        "public class judge_call_main extends judge_calls.Driver {{\n"
        "judge_call_main(java.lang.String name) {{ super(name); }}\n"
        "protected void call(java.lang.String name) throws java.lang.Throwable {{\n"
        "switch (name) {{\n{}}} }}\n"
        "public static void main(java.lang.String[]  words) {{\n"
        "new judge_call_main(words[0]).start(); }} }}\n",
        cases);
    return driver;
  }

  std::optional<std::string> fault_in(const CallText& call) const override {
    for (const std::string& word : call.bare_words) {
      const auto has_it = [&](const auto& file) { return has_type(file.second, word); };
      if (owed_classes_.contains(word) && std::ranges::none_of(files_, has_it))
        return fmt::format("error: there is no class called {}", word);
    }
    return std::nullopt;
  }

  bool mend(std::string_view diagnostics) override {
    const auto before = forms_;
    for (const CompilerError& message : compiler_errors(diagnostics)) {
      const auto says = [&](const char* words) {
        return message.text.find(words) != std::string::npos;
      };
      if (!forms_.contains(message.call)) continue;
      JavaForm& form = forms_[message.call];
      const JavaForm tried = before.at(message.call);
      if (tried == JavaForm::lambda && says("effectively final")) form = JavaForm::value;
      if (tried == JavaForm::value && says("void")) form = JavaForm::statement;
    }
    return forms_ != before;
  }

  bool concerns(const CompilerError& message, const CallText& call) const override {
    return std::ranges::any_of(files_needed_by(call), [&](const std::string& name) {
      const auto own = unit_.renamed.find(name);
      return fs::path(message.file).lexically_normal() ==
             (own == unit_.renamed.end() ? name : own->second);
    });
  }

 private:
  static bool has_type(const JavaFile& file, const std::string& name) {
    return std::ranges::count(file.outline.types, name) > 0;
  }

  /// With the class before each method that is called by its name alone.
  std::string qualified(const std::string& text) const {
    const std::vector<Lexeme> lexemes = lexemes_of(text, Syntax::java);
    std::string result;
    const char* copied = text.data();
    for (std::size_t at = 0; at < lexemes.size(); ++at) {
      if (lexemes[at].kind != Lexeme::Kind::word || !is_bare_call(lexemes, at)) continue;
      const std::string owner = owner_of(std::string(lexemes[at].text));
      if (owner.empty()) continue;
      result.append(copied, lexemes[at].text.begin()).append(owner + ".");
      copied = lexemes[at].text.begin();
    }
    return result.append(copied, text.data() + text.size());
  }

  /// A class that the student was to write comes before any other with such a method.
  std::string owner_of(const std::string& method) const {
    std::string owner;
    for (const auto& [name, file] : files_) {
      const auto found = file.methods.find(method);
      if (found != file.methods.end() && (owner.empty() || !owed_classes_.contains(owner)))
        owner = found->second;
    }
    return owner;
  }

  /// Those that it names come first. No other is compiled, so that its errors cost nothing.
  Words files_needed_by(const CallText& call) const {
    const std::string text = qualified(call.setup) + '\n' + qualified(call.expression);
    const WordSet own_words = identifiers_in(scan_source(text, Syntax::java).code);
    Words needed;
    for (std::size_t next = 0; next <= needed.size(); ++next) {
      const WordSet& words = next == 0 ? own_words : files_.at(needed[next - 1]).words;
      for (const auto& [name, file] : files_) {
        const auto is_used = [&](const std::string& type) { return words.contains(type); };
        if (std::ranges::any_of(file.outline.types, is_used) &&
            std::ranges::count(needed, name) == 0)
          needed.push_back(name);
      }
    }
    return needed;
  }

  /// Package-private members are in reach from there. No package can see into the unnamed one.
  std::string package_for(const Words& needed) const {
    const auto has_none = [&](const auto& name) { return files_.at(name).outline.package.empty(); };
    if (needed.empty() || std::ranges::any_of(needed, has_none)) return "";
    return files_.at(needed.front()).outline.package;
  }

  std::string class_for(const CallText& call, const std::string& package,
                        const Words& needed) const {
    std::string text;
    if (!package.empty()) text = fmt::format("package {};", package.substr(0, package.size() - 1));
    for (const std::string& name : needed) {
      const JavaOutline& outline = files_.at(name).outline;
      if (!outline.package.empty() && !outline.public_class.empty())
        text += fmt::format("import {}{};", outline.package, outline.public_class);
    }
    const JavaForm form = forms_.at(call.name);
    const char* statement = form == JavaForm::lambda  ? "{0}.evaluate(() ->\n{1}\n);"
                            : form == JavaForm::value ? "{0}.begin(); {0}.returned(\n{1}\n);"
                                                      : "{0}.begin();\n{1}\n; {0}.finished();";
    return fmt::format(
        "{}{}\n{}public class {} {{ public static void judge_call() throws java.lang.Throwable {{\n"
        "{}\n{}\n}} }}\n",
        text, usual_imports, call.imports, call.name, qualified(call.setup),
        fmt::format(fmt::runtime(statement), "judge_calls.Driver", qualified(call.expression)));
  }

  const Unit& unit_;
  WordSet owed_classes_;
  std::map<std::string, JavaFile> files_;
  std::map<std::string, JavaForm> forms_;
};

}  // namespace

std::unique_ptr<CallProgram> java_program(const Unit& unit, const Calls& calls,
                                          WordSet owed_classes) {
  return std::make_unique<JavaProgram>(unit, calls, std::move(owed_classes));
}

}  // namespace judge::calls
