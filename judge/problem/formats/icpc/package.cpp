#include "problem/formats/icpc/package.hpp"

#include "base/text.hpp"
#include "problem/formats/icpc/testlib.hpp"
#include "problem/shown.hpp"

namespace judge::icpc {

Problem load(const fs::path& root, FolderFormat format) {
  Problem problem{.name = root.filename(), .root = root};
  Declared declared = read_metadata(problem, format);
  read_domjudge_files(problem, declared);
  find_statements(problem);
  find_programs(problem, declared);
  read_groups(problem, declared, read_cases(problem, declared));
  settle_testlib_rules(problem, declared);
  read_submissions(problem, declared);
  return problem;
}

Problem load_outline(const fs::path& root) {
  Problem problem{.name = root.filename(), .root = root};
  Declared declared = read_metadata(problem, FolderFormat::icpc);
  read_domjudge_files(problem, declared);
  find_statements(problem);
  // Written or not, it makes the samples' own files the jury's.
  if (declared.is_interactive) problem.interactor.emplace();
  declared.has_only_samples = true;
  read_cases(problem, declared);
  settle_shown_files(problem);
  return problem;
}

std::optional<std::string> translated_title(const Problem& problem, const std::string& language) {
  const fs::path file = problem.root / "problem.yaml";
  if (problem.layout.dialect == Dialect::other || !fs::exists(file)) return std::nullopt;
  const Yaml metadata = Yaml::load(file);
  const Yaml& names = metadata["name"];
  if (!names.is_map() || !names[language].is_scalar()) return std::nullopt;
  return names[language].text();
}

std::vector<std::string> words_of(const Yaml& node) {
  return node.is_scalar() ? split_words(node.text()) : node.texts();
}

}  // namespace judge::icpc
