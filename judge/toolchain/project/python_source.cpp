#include "toolchain/project/python_source.hpp"

#include <algorithm>
#include <string>

#include "base/text.hpp"
#include "toolchain/project/source_text.hpp"

namespace judge {
namespace {

// Each on one line, with its indentation.
std::vector<std::string> python_statements(std::string_view code) {
  std::vector<std::string> statements(1);
  int depth = 0;
  for (const char c : code) {
    depth += static_cast<int>(c == '(' || c == '[' || c == '{');
    depth -= static_cast<int>(depth > 0 && (c == ')' || c == ']' || c == '}'));
    std::string& last = statements.back();
    if (c == '\n' && last.ends_with('\\')) {
      last.pop_back();
    } else if (depth == 0 && (c == '\n' || c == ';')) {
      statements.emplace_back();
    } else if (c != '\r') {
      last += c;
    }
  }
  return statements;
}

// Adds a, a/b and so on beneath `module`, and returns the last.
fs::path read_dotted_name(CodeTokens& tokens, fs::path module, std::vector<fs::path>& modules) {
  constexpr int longest = 32;
  for (int i = 0; i < longest && !tokens.peek().empty() && tokens.peek() != "import"; ++i) {
    modules.push_back(module /= tokens.next());
    if (tokens.peek() != ".") break;
    tokens.next();
  }
  return module;
}

}  // namespace

std::vector<fs::path> python_imports(std::string_view code) {
  std::vector<fs::path> modules;
  for (const std::string& statement : python_statements(code)) {
    if (!identifiers_in(statement).contains("import")) continue;
    CodeTokens tokens(statement);
    fs::path package;
    bool is_importing = false;
    for (auto token = tokens.next(); !token.empty(); token = tokens.next()) {
      if (token == "from") {
        for (; tokens.peek() == "."; tokens.next()) package /= package.empty() ? "." : "..";
        package = read_dotted_name(tokens, package, modules);
      }
      is_importing = is_importing || token == "import";
      if (is_importing && (token == "import" || token == "," || token == "(") &&
          tokens.peek() != "(") {
        read_dotted_name(tokens, package, modules);
      }
    }
  }
  return modules;
}

bool is_relative_import(const fs::path& module) { return module.native().starts_with('.'); }

bool has_top_level_code(std::string_view code) {
  return std::ranges::any_of(python_statements(code), [](const std::string& statement) {
    const std::string_view first = CodeTokens(statement).next();
    if (first.empty() || first.data() != statement.data()) return false;
    for (const char* word : {"import", "from", "def", "async", "class", "@"}) {
      if (first == word) return false;
    }
    return statement.find('(') != std::string::npos || trim(statement).ends_with(':') ||
           first == "print";
  });
}

fs::path python_module_of(const fs::path& file) {
  return file.stem() == "__init__" ? file.parent_path() : fs::path(file).replace_extension();
}

}  // namespace judge
