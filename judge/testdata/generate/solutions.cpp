#include "testdata/generate/solutions.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "testdata/generate/authors.hpp"

namespace judge {

Solutions::Solutions(CaseJudge& case_judge, Toolchain& toolchain)
    : case_judge_(case_judge),
      toolchain_(toolchain),
      earlier_authors_(read_authors(case_judge.problem().root)) {}

const Program& Solutions::for_case(const InheritedSettings& settings) {
  return author_for(settings).program;
}

const std::string& Solutions::name_for_case(const InheritedSettings& settings) {
  return author_for(settings).name;
}

std::optional<fs::path> Solutions::source_if_earlier_author(const InheritedSettings& settings) {
  const Author& author = author_for(settings);
  const bool is_it = earlier_authors_.empty()
                         ? !author.is_guess
                         : std::ranges::count(earlier_authors_, author.name) > 0;
  return is_it ? std::optional(author.location) : std::nullopt;
}

std::optional<std::string> Solutions::explain_new_answer(const InheritedSettings& settings) {
  const Author& author = author_for(settings);
  if (std::ranges::count(earlier_authors_, author.name) > 0) return std::nullopt;
  if (author.is_guess) {
    throw Error(
        "{} would change the answer, and nothing says which of the accepted solutions is right; "
        "name that one at the top of generators.yaml, with \"solution: "
        "/submissions/accepted/NAME\"",
        author.name);
  }
  return fmt::format(
      "answers have changed, and are now made by {}{}", author.name,
      earlier_authors_.empty() ? "" : " in place of " + join(earlier_authors_, ", "));
}

std::vector<std::string> Solutions::authors() {
  const std::lock_guard lock(mutex_);
  std::vector<std::string> names;
  for (const auto& [setting, slot] : slots_) {
    if (slot.author) names.push_back(slot.author->name);
  }
  return names.empty() ? earlier_authors_ : names;
}

const Solutions::Author& Solutions::author_for(const InheritedSettings& settings) {
  std::unique_lock all_slots(mutex_);
  Slot& slot = slots_[settings.solution];
  all_slots.unlock();
  const std::lock_guard lock(slot.mutex);
  if (!slot.author && !slot.failure) {
    try {
      slot.author = settings.solution ? build_named(*settings.solution) : build_any_accepted();
    } catch (const Error&) {
      slot.failure = std::current_exception();
    }
  }
  if (slot.failure) std::rethrow_exception(slot.failure);
  return *slot.author;
}

Solutions::Author Solutions::build(const ProgramSource& source) {
  Build built = toolchain_.build(case_judge_.submission_request(source, true));
  if (!built.program) {
    throw Error("the solution {} does not build:\n{}", source.name, built.diagnostics);
  }
  return {source.name, source.location, std::move(*built.program)};
}

Solutions::Author Solutions::build_named(const fs::path& path) {
  if (path.empty()) throw Error("there is no answer, and no solution to make one; give it \"ans\"");
  const fs::path location = case_judge_.problem().root / path;
  for (const JurySubmission& submission : case_judge_.problem().submissions) {
    if (submission.source.location == location) return build(submission.source);
  }
  if (!fs::exists(location)) {
    throw MissingSolution("the solution /{} does not exist; put it there, or name another",
                          path.native());
  }
  return build({.name = path, .location = location});
}

// A model solution, else the one that made the answers so far, else one that is likely to be quick.
Solutions::Author Solutions::build_any_accepted() {
  std::vector<JurySubmission> accepted = case_judge_.problem().submissions;
  std::erase_if(accepted, [](const JurySubmission& submission) { return !submission.is_accepted; });
  std::ranges::stable_sort(accepted, {}, [&](const JurySubmission& submission) {
    const fs::path kind = submission.source.location.extension();
    return std::tuple(!submission.is_model,
                      std::ranges::find(earlier_authors_, submission.source.name),
                      kind != ".cpp" && kind != ".cc" && kind != ".c");
  });
  for (const JurySubmission& submission : accepted) {
    try {
      Author author = build(submission.source);
      author.is_guess = !submission.is_model && accepted.size() > 1;
      return author;
    } catch (const MissingLanguage&) {
      if (&submission == &accepted.back()) throw;
    }
  }
  throw Error(
      "there is no solution to make the answer; put one in submissions/accepted/, or name one "
      "with \"solution:\"");
}

}  // namespace judge
