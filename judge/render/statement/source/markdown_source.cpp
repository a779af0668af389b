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

/// A line of a displayed formula that begins with a sign would begin a list.
class DisplayedLines {
 public:
  std::string mend(std::string_view line) {
    const std::string_view text = trim(line);
    const bool was_in_display = is_in_display_;
    is_in_display_ = was_in_display ? !text.empty() && text.find("$$") == std::string_view::npos
                                    : text.starts_with("$$") && text.rfind("$$") == 0;
    if (was_in_display && text.find_first_of("+-*=>") == 0) return "{}" + std::string(text);
    return std::string(line);
  }

 private:
  bool is_in_display_ = false;
};

/// Comments hold notes that solvers must not read, and CommonMark would show one that has a blank
/// line or "--" in it.
class Comments {
 public:
  explicit Comments(std::string_view text) : last_end_(text.rfind("-->")), text_(text) {}

  bool is_open() const { return is_open_; }

  /// `line` is a part of the text.
  std::string without(std::string_view line) {
    // A span of code, the start of a comment, or else one sign.
    static const RE2 piece(R"(([^`<\\]+|``.*?``|`[^`]*`|\\.|<!--|.))", RE2::Latin1);
    std::string kept;
    for (re2::StringPiece rest(line), found; !rest.empty();) {
      if (is_open_) {
        const std::size_t end = rest.find("-->");
        is_open_ = end == rest.npos;
        rest.remove_prefix(is_open_ ? rest.size() : end + 3);
        continue;
      }
      if (!RE2::Consume(&rest, piece, &found)) break;
      is_open_ = found == "<!--" && is_ours(kept, {rest.data(), rest.size()});
      if (!is_open_) kept.append(found.data(), found.size());
    }
    return kept;
  }

 private:
  bool is_ours(std::string_view before, std::string_view after) const {
    if (before.size() < 4 && trim(before).empty()) return true;
    // A plain one is left to CommonMark, which knows whether it stands in code.
    const std::size_t dashes = after.find("--");
    if (dashes != after.npos && after.substr(dashes).starts_with("-->")) return false;
    return last_end_ != after.npos && text_.data() + last_end_ >= after.data();
  }

  std::size_t last_end_;
  std::string_view text_;
  bool is_open_ = false;
};

// The lines of YAML with which site generators and pandoc let a file begin.
std::size_t lines_of_front_matter(const std::string& text) {
  static const RE2 pattern(R"(^(--- *\n[\w-]+:(?:.*\n)+?(?:---|\.\.\.) *)(?:\n|$))");
  std::string matter;
  if (!RE2::PartialMatch(text, pattern, &matter)) return 0;
  return static_cast<std::size_t>(std::ranges::count(matter, '\n')) + 1;
}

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

std::string without_authors_notes(const std::string& markdown) {
  CodeFences fences;
  Comments comments(markdown);
  std::vector<std::string> lines(lines_of_front_matter(markdown));
  const std::vector<std::string_view> written = split(markdown, '\n');
  for (const std::string_view line : std::span(written).subspan(lines.size())) {
    const bool is_prose = comments.is_open() || fences.take(line) == CodeFences::Line::prose;
    lines.push_back(is_prose ? comments.without(line) : std::string(line));
  }
  return join(lines, "\n");
}

void read_markdown_source(const Problem& problem, Statement& statement) {
  statement.markup = Markup::markdown;
  std::optional<TaskMarkers> markers;
  if (statement.file.filename() == "task.md") markers.emplace(statement);
  const std::string text = without_authors_notes(read_statement_text(statement.file));
  CodeFences fences;
  DisplayedLines displayed;
  bool has_begun = false;
  SourceLine here{statement.file, 0};
  for (const std::string_view line : split(text, '\n')) {
    ++here.line;
    const bool is_prose = fences.take(line) == CodeFences::Line::prose;
    const auto expanded =
        markers ? markers->expand(line, here) : expand_constants(line, problem.constants);
    if (!expanded) continue;
    // The title has its own place, but a README's author begins with it.
    if (!has_begun && expanded->starts_with("# ")) {
      const std::string_view heading = trim(std::string_view(*expanded).substr(2));
      if (statement.title == problem.name) statement.title = heading;
      if (statement.title == heading) continue;
    }
    has_begun = has_begun || !trim(*expanded).empty();
    for (const std::string_view part : split(*expanded, '\n')) {
      statement.source.append((is_prose ? displayed.mend(part) : std::string(part)) + '\n', here);
    }
  }
}

}  // namespace judge
