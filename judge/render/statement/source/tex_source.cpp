// Gathers a statement's TeX into one text, so that no converter needs to open a file.
#include <re2/re2.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "render/statement/source/source.hpp"
#include "render/statement/source/tex_tokens.hpp"

namespace judge {
namespace {

// The part of a listing that its options ask for. The rest may be what solvers are to write.
SourceText listed_lines(const fs::path& file, std::string_view options, const SourceLine& here) {
  if (RE2::PartialMatch(options, R"(\blinerange\b)")) {
    throw StatementMistake(here, "`linerange` is not supported", "use `firstline` and `lastline`");
  }
  const std::string text =
      replace_all(read_statement_text(file), "\\end{verbatim}", "\\end {verbatim}");
  std::vector<std::string_view> lines = split(text, '\n');
  if (text.ends_with('\n')) lines.pop_back();
  std::size_t first = 1;
  std::size_t last = lines.size();
  RE2::PartialMatch(options, R"(\bfirstline\s*=[\s{]*(\d+))", &first);
  RE2::PartialMatch(options, R"(\blastline\s*=[\s{]*(\d+))", &last);
  SourceText listed;
  for (std::size_t number = 1; number <= std::min(last, lines.size()); ++number) {
    if (number >= first) listed.append(std::string(lines[number - 1]) + '\n', {file, number});
  }
  return listed;
}

class TexGatherer {
 public:
  TexGatherer(const Problem& problem, Statement& statement, SourceText& gathered)
      : problem_(problem), statement_(statement), gathered_(gathered) {}

  void add_file(const fs::path& file) {
    std::string text = read_statement_text(file);
    // The line that asked for it has an end of its own.
    if (text.ends_with('\n')) text.pop_back();
    open_files_.push_back(file);
    SourceLine here{file, 1};
    for (TexCursor cursor(text); !cursor.at_end();) {
      const std::size_t start = cursor.offset();
      const TexToken token = cursor.next();
      if (token.text == "\\endinput") break;
      const bool is_replaced = replace(token, cursor, here);
      const std::string_view taken = std::string_view(text).substr(start, cursor.offset() - start);
      if (!is_replaced) gathered_.append(taken, here);
      here.line += static_cast<std::size_t>(std::ranges::count(taken, '\n'));
    }
    open_files_.pop_back();
  }

 private:
  // Returns false if what the cursor has passed stays as it is.
  bool replace(const TexToken& token, TexCursor& cursor, const SourceLine& here) {
    if (token.kind == TexToken::Kind::comment) {
      // The sign itself joins two lines.
      if (token.text.starts_with('%') && !cursor.at_end()) gathered_.append("%", here);
      return true;
    }
    if (token.kind != TexToken::Kind::command) return false;
    if (token.is_command_among("input include")) return add_input(cursor, here);
    if (token.is_command_among("lstinputlisting verbatiminput VerbatimInput inputminted")) {
      return add_listing(cursor, token.text == "\\inputminted", here);
    }
    if (token.text == "\\constant") return add_constant(cursor, here);
    if (token.text == "\\graphicspath") return add_folders(cursor);
    if (token.text == "\\problemname") take_title(cursor);
    return statement_.markup == Markup::polygon_tex && replace_polygons(token, cursor, here);
  }

  bool add_input(TexCursor& cursor, const SourceLine& here) {
    std::optional<std::string_view> name = cursor.argument();
    if (!name && cursor.skip(" ")) {
      name = cursor.rest().substr(0, cursor.rest().find_first_of(" \t\n%}"));
      cursor.skip(*name);
    }
    if (!name) return false;
    constexpr std::array<std::string_view, 1> endings{".tex"};
    const fs::path file = find_statement_file(statement_, trim(*name), endings, here);
    if (std::ranges::count(open_files_, file) > 0) {
      throw StatementMistake(here, fmt::format("\"{}\" includes itself", *name), "remove this");
    }
    require_room(here);
    add_file(file);
    return true;
  }

  bool add_listing(TexCursor& cursor, bool names_language, const SourceLine& here) {
    const std::string_view options = cursor.option().value_or("");
    if (names_language) cursor.argument();
    const auto name = cursor.argument();
    if (!name) return false;
    require_room(here);
    const fs::path file = find_statement_file(statement_, trim(*name), {}, here);
    const SourceText listed = listed_lines(file, options, here);
    gathered_.append("\\begin{verbatim}\n", here);
    gathered_.append(listed.text, listed.place_of_line(1));
    gathered_.append("\\end{verbatim}", here);
    return true;
  }

  void require_room(const SourceLine& here) {
    constexpr int most_files = 500;
    if (++files_read_ <= most_files && gathered_.text.size() <= most_statement_text.count) return;
    throw StatementMistake(here, "the statement includes too much", "include fewer files");
  }

  bool add_constant(TexCursor& cursor, const SourceLine& here) {
    const auto name = cursor.argument();
    if (!name) return false;
    const auto found = problem_.constants.find(std::string(trim(*name)));
    if (found == problem_.constants.end()) throw unknown_constant(problem_, *name, here);
    // Braces keep it from joining the command before it, and make it all of an exponent.
    gathered_.append('{' + replace_all(found->second, "\n", " ") + '}', here);
    return true;
  }

  bool add_folders(TexCursor& cursor) {
    TexCursor folders(cursor.argument().value_or(""));
    while (const auto folder = folders.argument()) {
      statement_.folders.push_back(statement_.file.parent_path() / *folder);
    }
    return true;
  }

  void take_title(TexCursor cursor) {
    const std::string title = plain_text_of_tex(cursor.argument().value_or(""));
    if (!title.empty()) statement_.title = title;
  }

  bool replace_polygons(const TexToken& token, TexCursor& cursor, const SourceLine& here) {
    if (token.is_command_among("Example Examples")) return true;
    if (token.text != "\\begin") return false;
    TexCursor ahead = cursor;
    const std::string environment(ahead.argument().value_or(""));
    if (environment == "problem") take_title(ahead);
    const std::string closing = "\\end{" + environment + '}';
    const std::size_t end = cursor.rest().find(closing);
    if (!is_word_among(environment, "example examplewide examplethree") ||
        end == std::string_view::npos) {
      return false;
    }
    cursor.skip(cursor.rest().substr(0, end + closing.size()));
    gathered_.append("\\remainingsamples", here);
    return true;
  }

  const Problem& problem_;
  Statement& statement_;
  SourceText& gathered_;
  std::vector<fs::path> open_files_;
  int files_read_ = 0;
};

// Puts Polygon's statement-sections/ together as its own problem.tex would be.
void gather_sections(TexGatherer& gatherer, Statement& statement) {
  const fs::path folder = statement.file.parent_path();
  const SourceLine whole{statement.file, 1};
  const auto section = [&](const char* name) -> std::optional<fs::path> {
    if (!fs::exists(folder / name)) return std::nullopt;
    return find_statement_file(statement, name, {}, whole);
  };
  const auto add = [&](const char* heading, const char* name) {
    const auto file = section(name);
    if (!file || trim(read_statement_text(*file)).empty()) return;
    statement.source.append(fmt::format("{}\n", heading), {*file, 1});
    gatherer.add_file(*file);
    statement.source.append("\n\n", {*file, 0});
  };
  if (const auto name = section("name.tex")) {
    statement.title = plain_text_of_tex(read_statement_text(*name));
  }
  statement.source.append("\\begin{problem}{}{}{}{}{}\n", whole);
  add("", "legend.tex");
  add("\\InputFile", "input.tex");
  add("\\OutputFile", "output.tex");
  add("\\Interaction", "interaction.tex");
  add("\\Scoring", "scoring.tex");
  statement.source.append("\\remainingsamples\n", whole);
  add("\\Note", "notes.tex");
  statement.source.append("\\end{problem}", whole);
}

void gather_preamble(const Problem& problem, Statement& statement) {
  for (const char* name : {"preamble.tex", "macros.tex"}) {
    const fs::path place = statement.contest_root.value() / name;
    if (!fs::is_regular_file(place)) continue;
    const fs::path file = find_statement_file(statement, place.native(), {}, {place, 0});
    if (std::ranges::count(statement.source.lines, file, &SourceLine::file) > 0) continue;
    TexGatherer(problem, statement, statement.preamble).add_file(file);
    statement.preamble.append("\n", {file, 0});
  }
}

}  // namespace

void read_tex_source(const Problem& problem, Statement& statement) {
  TexGatherer gatherer(problem, statement, statement.source);
  if (statement.file.filename() == "legend.tex") {
    statement.markup = Markup::polygon_tex;
    gather_sections(gatherer, statement);
  } else {
    const bool is_polygons =
        read_statement_text(statement.file).find("\\begin{problem}{") != std::string::npos;
    statement.markup = is_polygons ? Markup::polygon_tex : Markup::icpc_tex;
    gatherer.add_file(statement.file);
  }
  statement.source.append("\n", {statement.file, 0});
  if (statement.contest_root) gather_preamble(problem, statement);
  check_tex_source(statement, statement.preamble);
  check_tex_source(statement, statement.source);
}

}  // namespace judge
