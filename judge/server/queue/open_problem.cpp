#include "server/queue/open_problem.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "classroom/blame/problem_check.hpp"
#include "problem/contest.hpp"
#include "problem/formats/assignment/assignment.hpp"
#include "render/statement/html.hpp"
#include "server/queue/starting_files.hpp"
#include "testdata/open_problem.hpp"

namespace judge::server {
namespace {

Classroom class_of_nobody(Engine& engine, const fs::path& location, Mode mode) {
  Classroom classroom{.request = {.problems = {location}}};
  classroom.problems.push_back(open_problem(
      engine, location, mode == Mode::alone ? CasesNeeded::shipped : CasesNeeded::all));
  if (mode != Mode::alone) check_answers(classroom.problems.front(), false);
  if (mode == Mode::classroom) classroom.settle_maxima();
  return classroom;
}

// A new deadline or title is no reason to judge again.
std::string digest_of_part(Cache& cache, const fs::path& part) {
  if (part.filename() != assignment_file) return cache.digest_of_tree(part);
  static const RE2 terms(R"((?m)^(title|name|due|late|attempts) *:.*\n?([ \t].*\n?)*)",
                         RE2::Latin1);
  std::string settings = read_file(part);
  RE2::GlobalReplace(&settings, terms, "");
  return sha256(trim(settings));
}

ShownStatement shown_statement(Engine& engine, const Problem& problem, const fs::path& location,
                               std::string_view language, std::string_view label) {
  ShownStatement shown{.language = std::string(language)};
  try {
    Statement statement = statement_of(problem, language, contest_around(location));
    statement.letter = label;
    if (statement.markup == Markup::pdf) shown.pdf = statement.file;
    StatementPage fragment = statement_fragment(engine, statement);
    shown.html = std::move(fragment.html);
    shown.mistakes = std::move(fragment.mistakes);
    for (const std::string& mistake : shown.mistakes) engine.observer.warn(mistake);
  } catch (const Error& error) {
    shown.fault = error.what();
    engine.observer.warn(shown.fault);
  }
  return shown;
}

}  // namespace

OpenProblem::OpenProblem(Engine& engine, const fs::path& location,
                         const std::function<std::vector<fs::path>()>& parts, Mode mode,
                         std::string_view label)
    : classroom_(class_of_nobody(engine, location, mode)), feedback_rules_(problem()) {
  Key key("served problem 1");
  for (const fs::path& part : mode == Mode::alone ? std::vector<fs::path>() : parts()) {
    if (!name_matches(part, {"statement*", "problem_statement", "README*"}))
      key.add(part.filename().native(), digest_of_part(engine.cache, part));
  }
  // A contest's problems.yaml may be what states it.
  if (mode == Mode::contest) key.add("time limit", to_string(problem().limits.time.value()));
  digest_ = key.digest();
  for (const auto& [language, file] : problem().statements)
    statements_.push_back(shown_statement(engine, problem(), location, language, label));
  if (statements_.empty())
    statements_.push_back(shown_statement(engine, problem(), location, "", label));
  std::ranges::stable_partition(statements_, [](const auto& one) { return one.language == "en"; });
  try {
    starting_files_ = starting_files_of(problem(), engine.toolchain.languages());
  } catch (const Error& error) {
    starting_fault_ =
        fmt::format("{} has no files to start from: {}", problem().name, error.what());
    engine.observer.warn(starting_fault_);
  }
}

void OpenProblem::require_sound(Engine& engine, CaseJudge& case_judge,
                                const std::string& family) const {
  const std::lock_guard lock(mutex_);
  if (sound_for_.contains(family)) return;
  for (const ModelAlternatives& solutions :
       models_to_try(models_of(problem(), engine.toolchain.languages()), {family})) {
    require_one_to_pass(engine, case_judge, nullptr, solutions);
  }
  sound_for_.insert(family);
}

}  // namespace judge::server
