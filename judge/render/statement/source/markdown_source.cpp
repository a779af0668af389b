#include <re2/re2.h>

#include <algorithm>

#include "base/text.hpp"
#include "problem/formats/library_checker/info.hpp"
#include "render/statement/source/source.hpp"

namespace judge {
namespace {

/// Library Checker's task.md holds every language, and has markers such as @{param.N_MAX}.
class TaskMarkers {
 public:
  explicit TaskMarkers(const Statement& statement)
      : statement_(statement),
        params_(library_checker::read_info(statement.root / "info.toml").params) {}

  /// Nothing for a line that is not shown.
  std::optional<std::string> expand(std::string_view line, const SourceLine& here) {
    if (std::string language;
        RE2::FullMatch(std::string(trim(line)), R"(@\{lang\.(\w+)\})", &language)) {
      is_shown_ = language == "end" || language == statement_.language;
      return std::nullopt;
    }
    if (!is_shown_ || line.find("@{keyword.statement}") != std::string_view::npos ||
        line.find("@{keyword.sample}") != std::string_view::npos) {
      return std::nullopt;
    }
    std::string text(line);
    static const RE2 marker(R"(@\{(param|keyword|example)\.(\w+)\})");
    for (std::string kind, name; RE2::PartialMatch(text, marker, &kind, &name);) {
      text = replace_all(text, fmt::format("@{{{}.{}}}", kind, name),
                         replace_all(value_of(kind, name, here), "@", "&#64;"));
    }
    // Its Markdown takes one level of backslashes out of formulas too.
    static const RE2 escaped(R"(\\([\[\]_*]|\\[{}#]))");
    if (text.find('$') != std::string::npos) RE2::GlobalReplace(&text, escaped, R"(\1)");
    // The formats of input and output are blocks of code with formulas in them.
    const CodeFences::Line kind = fences_.take(text);
    if (kind == CodeFences::Line::prose) return text;
    if (kind == CodeFences::Line::fence) return "";
    return "> " + replace_all(text, "$ $", "$&ensp;$") + "  ";
  }

 private:
  std::string value_of(const std::string& kind, const std::string& name,
                       const SourceLine& here) const {
    if (kind == "example") return "{{nextsample}}";
    if (kind == "param") {
      if (params_.contains(name)) return params_.at(name);
      throw StatementMistake(here, fmt::format("there is no parameter \"{}\"", name),
                             "add it to [params] in info.toml");
    }
    if (name == "input") return statement_.words.input;
    if (name == "output") return statement_.words.output;
    if (name == "constraints") return statement_.language == "ja" ? "制約" : "Constraints";
    return name;
  }

  const Statement& statement_;
  std::map<std::string, std::string> params_;
  CodeFences fences_;
  bool is_shown_ = true;
};

/// Rewrites the lines of prose in which CommonMark would misread dollar signs.
class DollarSigns {
 public:
  std::string mend(std::string line) {
    const std::string_view text = trim(line);
    const bool was_in_display = is_in_display_;
    is_in_display_ = was_in_display ? !text.empty() && text.find("$$") == std::string_view::npos
                                    : text.starts_with("$$") && text.rfind("$$") == 0;
    // A formula's line that begins with a sign would begin a list.
    if (was_in_display && text.find_first_of("+-*=>") == 0) return "{}" + std::string(text);
    if (was_in_display || line.starts_with("    ") || line.find('`') != std::string::npos)
      return line;
    static const RE2 prices(R"((^|[\s(])\$(\d[^$]*[\s(-])\$(\d))");
    RE2::GlobalReplace(&line, prices, R"(\1\\$\2\\$\3)");
    return line;
  }

 private:
  bool is_in_display_ = false;
};

}  // namespace

CodeFences::Line CodeFences::take(std::string_view line) {
  line = trim(line);
  const bool is_fence = line.starts_with("```") || line.starts_with("~~~");
  const std::string_view marks = is_fence ? line.substr(0, line.find_first_not_of(line[0])) : "";
  if (opening_.empty()) {
    if (!is_fence || line.find('`', marks.size()) != std::string_view::npos) return Line::prose;
    opening_ = marks;
    return Line::fence;
  }
  if (marks != line || !marks.starts_with(opening_)) return Line::code;
  opening_.clear();
  return Line::fence;
}

void read_markdown_source(const Problem& problem, Statement& statement) {
  statement.markup = Markup::markdown;
  std::optional<TaskMarkers> markers;
  if (statement.file.filename() == "task.md") markers.emplace(statement);
  const std::string text = read_statement_text(statement.file);
  CodeFences fences;
  DollarSigns dollars;
  bool is_in_comment = false;
  SourceLine here{statement.file, 0};
  for (std::string_view line : split(text, '\n')) {
    ++here.line;
    const bool is_prose = is_in_comment || fences.take(line) == CodeFences::Line::prose;
    // A comment may hold blank lines, and notes that solvers must not read.
    if (is_in_comment || (is_prose && trim(line).starts_with("<!--"))) {
      const std::size_t end = line.find("-->");
      is_in_comment = end == std::string_view::npos;
      line = is_in_comment ? "" : line.substr(end + 3);
    }
    const auto expanded =
        markers ? markers->expand(line, here) : expand_constants(line, problem.constants);
    if (!expanded) continue;
    // The title has its own place, but a README's author begins with it.
    if (trim(statement.source.text).empty() && expanded->starts_with("# ")) {
      const std::string_view heading = trim(std::string_view(*expanded).substr(2));
      if (statement.title == problem.name) statement.title = heading;
      if (statement.title == heading) continue;
    }
    for (const std::string_view part : split(*expanded, '\n')) {
      statement.source.append(
          (is_prose ? dollars.mend(std::string(part)) : std::string(part)) + '\n', here);
    }
  }
}

}  // namespace judge
