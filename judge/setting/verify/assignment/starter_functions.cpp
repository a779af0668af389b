#include "setting/verify/assignment/starter_functions.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "base/text.hpp"
#include "base/text_file.hpp"

namespace judge {
namespace {

// The rest of the line at `place`, and the lines beneath it that are indented further.
std::string_view indented_block(std::string_view code, std::size_t place) {
  const std::size_t line = code.rfind('\n', place) + 1;
  const std::size_t margin = code.find_first_not_of(" \t", line) - line;
  std::size_t end = code.find('\n', place);
  for (; end != code.npos; end = code.find('\n', end + 1)) {
    const std::size_t first = code.find_first_not_of(" \t\r", end + 1);
    if (first != code.npos && code[first] != '\n' && first - end - 1 <= margin) break;
  }
  return code.substr(place, end - place);
}

std::string_view braced_block(std::string_view code, std::size_t place) {
  const std::size_t start = std::min(code.find('{', place), code.size());
  std::size_t end = start;
  for (int depth = 0; end < code.size(); ++end) {
    if (code[end] == '{') ++depth;
    if (code[end] == '}' && --depth == 0) break;
  }
  return code.substr(start, end - start);
}

// A stub only complains, or returns a constant, an empty container or a variable as it is.
bool does_work(std::string body) {
  static const RE2 idle(R"(\b(?:raise|throw|assert|f?printf?|println|cout|cerr)\b[^;\n]*|)"
                        R"(\(void\)|\breturn\b|\bSystem\.\w+\.|\b(?:List|Optional)\.\w+\(\))");
  static const RE2 work(
      R"(\b(?:if|for|while|switch|in|not|is)\b|\w[(\[]\s*[A-Za-z_]|\.\w+\(|\[:|)"
      R"([\w)\]](?: [*<>] |\*|\s*(?:[-+/%]|[-+*/=!<>]=|&&|\|\||\*\*|//)\s*)[\w(])");
  RE2::GlobalReplace(&body, idle, ";");
  return RE2::PartialMatch(body, work);
}

// The names in the test's own code, or failing that in its whole file.
WordSet names_in_test(const SuiteTest& suite, const WordSet& functions) {
  static const RE2 last_name(R"((\w+)[^\w(\[]*(?:[(\[].*|/\d+)?$)");
  const bool is_python = suite.file.extension() == ".py";
  const std::string text = read_text(suite.file);
  const std::string code = scan_source(text, is_python ? Syntax::python : Syntax::cpp).code;
  std::string name;
  RE2::PartialMatch(suite.id, last_name, &name);
  const RE2 heading("(\"" + RE2::QuoteMeta(suite.id) + "\"|\\b(?:def|void) +" + name +
                    "\\b|\\bTEST\\w*\\(\\s*\\w+,\\s*" + name + "\\b)");
  WordSet names;
  re2::StringPiece rest(text);
  for (re2::StringPiece found; RE2::FindAndConsume(&rest, heading, &found);) {
    const std::size_t place = rest.data() - text.data();
    names.merge(
        identifiers_in(is_python ? indented_block(code, place) : braced_block(code, place)));
  }
  const auto is_function = [&](const std::string& word) { return functions.contains(word); };
  return std::ranges::any_of(names, is_function) ? names : identifiers_in(code);
}

}  // namespace

StarterFunctions::StarterFunctions(const std::vector<ProjectFile>& starter) {
  static const RE2 python_heading(R"(\bdef +(\w+)\((?s:.*?)\)[^:\n()]*:)");
  static const RE2 braced_heading(R"((\w+)\s*\([^;{}]*\)[\w\s,.]*\{)");
  static const RE2 type(R"(\b(?:class|struct) +(\w+))");
  WordSet no_functions = {"if", "for", "while", "switch", "catch", "try", "main"};
  for (const ProjectFile& file : starter) {
    const bool is_python = linkage_of(file.language) == Linkage::python;
    const std::string code = scan_source(file.content, syntax_of(file.language)).code;
    re2::StringPiece rest(code);
    std::string name;
    while (RE2::FindAndConsume(&rest, is_python ? python_heading : braced_heading, &name)) {
      const std::size_t last = rest.data() - code.data() - 1;
      const std::string body(is_python ? indented_block(code, last) : braced_block(code, last));
      (does_work(body) ? solved_ : stubs_).insert(name);
    }
    // Every test of a class names its constructor.
    for (rest = code; RE2::FindAndConsume(&rest, type, &name);) no_functions.insert(name);
  }
  for (const std::string& name : no_functions) {
    solved_.erase(name);
    stubs_.erase(name);
  }
}

std::optional<std::string> StarterFunctions::solved_one_in(const TestCase& test) const {
  WordSet names;
  if (const auto* call = test.as<CallTest>()) {
    names = identifiers_in(scan_source(call->setup + "\n" + call->expression, Syntax::other).code);
  } else if (const auto* suite = test.as<SuiteTest>()) {
    WordSet functions = stubs_;
    functions.insert(solved_.begin(), solved_.end());
    names = names_in_test(*suite, functions);
  }
  if (std::ranges::find_first_of(names, stubs_) != names.end()) return std::nullopt;
  const auto solved = std::ranges::find_first_of(names, solved_);
  return solved == names.end() ? std::nullopt : std::optional(*solved);
}

}  // namespace judge
