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
  bool is_in_comment = false;
  SourceLine here{statement.file, 0};
  for (std::string_view line : split(text, '\n')) {
    ++here.line;
    // A comment may hold blank lines, and notes that solvers must not read.
    if (is_in_comment ||
        (fences.take(line) == CodeFences::Line::prose && trim(line).starts_with("<!--"))) {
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
      statement.source.append(std::string(part) + '\n', here);
    }
  }
}

}  // namespace judge
