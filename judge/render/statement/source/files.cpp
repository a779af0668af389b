// Which files a statement may show. Links are followed before anything is decided.
#include <re2/re2.h>

#include <algorithm>

#include "base/text.hpp"
#include "render/statement/statement.hpp"

namespace judge {
namespace {

bool is_jurys_part(const fs::path& name) {
  return name_matches(name, {"data", "secret", "submissions", "solution", "solutions", "sol",
                             "tests", "generators", "gen", "in", "out", "input", "output",
                             "*_validator", "*_validators", "problem_slide", ".git"});
}

bool may_be_shown(const Statement& statement, const fs::path& file) {
  // Older packages keep the editorial beside the statement.
  if (name_matches(file, {"solution.tex", "solution.*.tex", "solution.md", "solution.*.md",
                          "solution.*.pdf", "tutorial.*", "problem-properties.json"})) {
    return false;
  }
  const fs::path own = statement.file.parent_path();
  if (own != statement.root && is_within(file, own)) return true;
  for (const char* folder : {"attachments", "data/sample", "provided", "att"}) {
    if (is_within(file, statement.root / folder)) return true;
  }
  const fs::path& top =
      is_within(file, statement.root) ? statement.root : statement.contest_root.value();
  return name_matches(file, {"*.tex", "*.tikz", "*.png", "*.jpg", "*.jpeg", "*.gif", "*.webp",
                             "*.svg", "*.pdf", "*.eps"}) &&
         std::ranges::none_of(file.parent_path().lexically_relative(top), is_jurys_part);
}

// TeX may make another name of it, or never come to it.
Certainty certainty_of_need(const Statement& statement, std::string_view name) {
  static const RE2 condition(R"(\\(if[^f]|iff[a-z]|If[A-Z]))");
  const bool is_tex =
      statement.markup == Markup::icpc_tex || statement.markup == Markup::polygon_tex;
  return is_tex && (name.find_first_of("#\\{\"") != std::string_view::npos ||
                    RE2::PartialMatch(statement.source.text, condition) ||
                    RE2::PartialMatch(statement.preamble.text, condition))
             ? Certainty::doubtful
             : Certainty::certain;
}

}  // namespace

fs::path find_statement_file(const Statement& statement, std::string_view name,
                             std::span<const std::string_view> endings, const SourceLine& where) {
  const auto require_inside = [&](const fs::path& file) {
    if (is_within(file, statement.root)) return;
    if (statement.contest_root && is_within(file, *statement.contest_root)) return;
    throw StatementMistake(where, fmt::format("\"{}\" lies outside the problem", name),
                           "copy it beside the statement");
  };
  std::vector<std::string> spellings{std::string(name)};
  for (const std::string_view ending : endings)
    spellings.push_back(spellings[0] + std::string(ending));
  // First by its spelling, so that the message does not tell whether such a file exists.
  require_inside((statement.file.parent_path() / name).lexically_normal());
  std::vector<std::string> neighbours;
  for (const fs::path& folder : statement.folders) {
    for (const std::string& spelling : spellings) {
      std::error_code unreadable;
      if (!fs::is_regular_file(folder / spelling, unreadable)) continue;
      fs::path file = fs::canonical(folder / spelling);
      require_inside(file);
      if (may_be_shown(statement, file)) return file;
      throw StatementMistake(where, fmt::format("\"{}\" is among the jury's files", name),
                             "if solvers may see it, copy it into the statement's own folder");
    }
  }
  for (const auto& entry : list_folder(statement.file.parent_path())) {
    neighbours.push_back(entry.path().filename());
  }
  const std::vector<std::string_view> choices(neighbours.begin(), neighbours.end());
  throw StatementMistake(where, fmt::format("there is no file \"{}\"", name),
                         "put it beside the statement" + did_you_mean(name, choices),
                         certainty_of_need(statement, name));
}

}  // namespace judge
