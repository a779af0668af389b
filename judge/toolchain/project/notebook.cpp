#include "toolchain/project/notebook.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/files.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "toolchain/project/source_text.hpp"
#include "toolchain/sources.hpp"

namespace judge {
namespace {

constexpr Bytes largest_notebook = mib(256);
constexpr int deepest_notebook = 500;
constexpr std::size_t most_notebook_values = 1'000'000;

// Outputs and attachments are dropped as they are read.
nlohmann::json parse_notebook(const fs::path& name, const std::string& text) {
  using Event = nlohmann::json::parse_event_t;
  constexpr int depth_of_cells_keys = 3;
  bool is_kept = true;
  std::size_t values = 0;
  const auto filter = [&](int depth, Event event, const nlohmann::json& parsed) {
    if (event == Event::key && depth <= depth_of_cells_keys) {
      is_kept = depth < depth_of_cells_keys || parsed == "cell_type" || parsed == "source" ||
                parsed == "language";
    }
    if (depth < depth_of_cells_keys) is_kept = true;
    if (depth > deepest_notebook || (is_kept && ++values > most_notebook_values)) {
      throw Unbuildable("{} is too large or too deeply nested for a notebook", name.native());
    }
    return is_kept;
  };
  try {
    return nlohmann::json::parse(text, filter);
  } catch (const nlohmann::json::parse_error& error) {
    const auto line = 1 + std::ranges::count(std::string_view(text).substr(0, error.byte), '\n');
    throw Unbuildable("{} is damaged: its JSON breaks off at line {}; save it again from Jupyter",
                      name.native(), line);
  }
}

std::string source_of_cell(const nlohmann::json& cell) {
  const nlohmann::json& source = cell.at("source");
  if (!source.is_array()) return source.get<std::string>();
  std::string text;
  for (const nlohmann::json& line : source) text += line.get<std::string>();
  return text;
}

std::string code_of_cells(const fs::path& name, const nlohmann::json& notebook) {
  const std::string language =
      notebook.value("/metadata/kernelspec/language"_json_pointer, "python");
  if (lowercase(language).find("python") == std::string::npos) {
    throw Unbuildable("{} is a notebook in {}, and only those in Python are read", name.native(),
                      shorten(language, 40));
  }
  std::string code;
  int number = 0;
  for (const nlohmann::json& cell : notebook.at("cells")) {
    if (cell.at("cell_type") != "code") continue;
    code += fmt::format("# code cell {}\n{}", ++number, plain_python(source_of_cell(cell)));
    check_source_size(Bytes{code.size()});
  }
  const WordSet words = identifiers_in(scan_source(code, Syntax::python).code);
  // IPython has it built in.
  if (words.contains("display") && !words.contains("__future__")) {
    code.insert(0, "display = print  ");
  }
  return code;
}

// Up to the end of the line that ends the statement, so past brackets and strings of several lines.
std::size_t length_of_statement(std::string_view text) {
  SourceScanner scanner(text, Syntax::python);
  std::size_t length = 0;
  int depth = 0;
  for (Lexeme lexeme = scanner.next(); lexeme.kind != Lexeme::Kind::end; lexeme = scanner.next()) {
    length += lexeme.text.size();
    if (lexeme.kind == Lexeme::Kind::newline && depth <= 0) break;
    if (lexeme.kind != Lexeme::Kind::mark) continue;
    depth += static_cast<int>(lexeme.text.find_first_of("([{") == 0) -
             static_cast<int>(lexeme.text.find_first_of(")]}") == 0);
  }
  return length;
}

std::string commented(std::string_view lines) {
  std::string text;
  for (const std::string_view line : split(lines.substr(0, lines.size() - 1), '\n')) {
    text.append("# ").append(line) += '\n';
  }
  return text;
}

// IPython takes a cell that is indented as a whole.
std::string without_margin(const std::string& cell) {
  const std::size_t first = cell.find_first_not_of(" \t\n");
  if (first == std::string::npos || cell[first] == '#') return cell;
  const std::size_t start = cell.rfind('\n', first) + 1;
  return replace_all("\n" + cell, "\n" + cell.substr(start, first - start), "\n").substr(1);
}

}  // namespace

bool is_notebook(const fs::path& name) { return name_matches(name, {"*.ipynb"}); }

fs::path script_name_of(const fs::path& name) {
  return is_notebook(name) ? fs::path(name).replace_extension(".py") : name;
}

std::string plain_python(std::string_view cell) {
  static const RE2 foreign_cell(R"(\s*%%(\w*))");
  static const RE2 runs_its_body("time|timeit|capture|prun|python3?");
  static const RE2 timed(R"(([ \t]*(?:[\w., ]+=[ \t]*)?)%time(it)?[ \t]+)");
  // A magic, a shell command or a request for help, perhaps assigned, and its continuation lines.
  static const RE2 magic(
      R"(([ \t]*)([\w., ]+=[ \t]*)??((?:[%!?]|(?:pip3?|conda) +install )(?:.*\\\n)*.*\n|[\w.]+\?+ *\n))");

  std::string text = replace_all(cell, "\r\n", "\n");
  if (!text.ends_with('\n')) text += '\n';
  text = without_margin(text);
  re2::StringPiece rest(text);
  re2::StringPiece first(text);
  if (std::string name;
      RE2::Consume(&first, foreign_cell, &name) && !RE2::FullMatch(name, runs_its_body)) {
    return commented(text);
  }
  std::string code;
  while (!rest.empty()) {
    std::string margin;
    std::string target;
    std::string lines;
    if (std::string repeated; RE2::Consume(&rest, timed, &margin, &repeated)) {
      code += margin;
      // What is timed may go on over several lines.
      if (!repeated.empty()) {
        const std::string_view statement(rest.data(),
                                         length_of_statement({rest.data(), rest.size()}));
        code += "None  " + commented(statement);
        rest.remove_prefix(statement.size());
        continue;
      }
    } else if (RE2::Consume(&rest, magic, &margin, &target, &lines)) {
      // Only a block needs a statement, and one at the top would spoil a `from __future__`.
      code += margin + (!target.empty() ? target + "None  " : margin.empty() ? "" : "pass  ");
      code += commented(lines);
      continue;
    }
    const std::size_t length = length_of_statement({rest.data(), rest.size()});
    code.append(rest.data(), length);
    rest.remove_prefix(length);
  }
  return code;
}

std::string notebook_code(const fs::path& name, const Fd& file) {
  if (file.size() > largest_notebook) {
    throw Unbuildable("{} is larger than {}; clear its outputs", name.native(),
                      to_string(largest_notebook));
  }
  try {
    return code_of_cells(name,
                         parse_notebook(name, without_byte_order_mark(file.read(file.size()))));
  } catch (const nlohmann::json::exception&) {
    throw Unbuildable("{} does not have a notebook's cells; save it again from Jupyter",
                      name.native());
  }
}

}  // namespace judge
