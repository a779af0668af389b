#include "problem/shown.hpp"

#include "problem/formats/icpc/entries.hpp"

namespace judge {

void settle_shown_files(Problem& problem) {
  const auto settle = [&](std::optional<fs::path>& shown, const std::optional<fs::path>& real) {
    if (shown && shown != real) return;
    // In a dialogue the real files are for the validator, and may hold what is to be guessed.
    shown = problem.is_dialogue() ? std::nullopt : real;
  };
  for (TestCase& test : problem.cases) {
    settle(test.shown.input, test.input);
    settle(test.shown.answer, test.answer);
  }
}

std::vector<fs::path> lone_transcripts(const fs::path& root) {
  std::vector<fs::path> files;
  const fs::path folder = root / "data/sample";
  if (!fs::is_directory(folder)) return files;
  for (const fs::directory_entry& entry : icpc::visible_entries(folder)) {
    if (entry.path().extension() != ".interaction" || !entry.is_regular_file() ||
        fs::exists(fs::path(entry).replace_extension(".in")))
      continue;
    icpc::require_inside(entry, fs::canonical(root));
    files.push_back(entry);
  }
  return files;
}

}  // namespace judge
