#include "base/text.hpp"
#include "render/statement/document/document.hpp"
#include "setting/verify/data_checks.hpp"

namespace judge {

std::optional<Check> check_statements(Engine& engine, const Problem& problem,
                                      const std::optional<fs::path>& contest_root) {
  if (problem.statements.empty()) return std::nullopt;
  Check check{.name = "statement"};
  const auto note = [&](const StatementMistake& mistake) {
    const std::string text = mistake.what();
    SourceLine place = mistake.where;
    place.file = place.file.lexically_relative(problem.root);
    (mistake.certainty == Certainty::certain ? check.errors : check.warnings)
        .push_back(to_string(place) + text.substr(to_string(mistake.where).size()));
  };
  std::vector<std::string> languages;
  std::string missing_tool;
  for (const auto& [language, file] : problem.statements) {
    languages.push_back(language);
    StatementDocument document;
    try {
      const Statement statement = statement_of(problem, language, contest_root);
      document = read_document(engine, statement);
      check_formulas(engine, document);
    } catch (const StatementMistake& mistake) {
      note(mistake);
    } catch (const MissingTool& missing) {
      missing_tool = missing.what();
    } catch (const Cancelled&) {
      throw;
    } catch (const std::runtime_error& error) {
      check.warnings.emplace_back(error.what());
    }
    for (const StatementMistake& doubt : document.doubts) note(doubt);
  }
  check.summary = join(languages, ", ");
  if (!missing_tool.empty()) check.summary += "; partly checked: " + missing_tool;
  return check;
}

}  // namespace judge
