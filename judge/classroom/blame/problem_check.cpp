#include "classroom/blame/problem_check.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "base/text_file.hpp"
#include "judging/judge_submission.hpp"
#include "toolchain/detect.hpp"

namespace judge {
namespace {

// A file saved with CRLF is larger than what a program has to print.
bool is_text_larger(const fs::path& file, Bytes limit) {
  if (fs::file_size(file) <= limit.count) return false;
  FileReader reader = FileReader::text(file);
  std::array<char, 1U << 16U> buffer{};
  for (Bytes size; size <= limit;) {
    const std::size_t count = reader.read(buffer);
    if (count == 0) return false;
    size.count += count;
  }
  return true;
}

// What a clone holds in place of a large file until that is fetched.
void refuse_lfs_pointer(const fs::path& file) {
  constexpr std::string_view start = "version https://git-lfs.github.com/spec/";
  if (fs::is_regular_file(file) && Fd::open(file).read(Bytes{start.size()}) == start) {
    throw Error("{}: is only a Git LFS pointer; fetch the data with git lfs pull", file.native());
  }
}

std::optional<std::string> failure_in(const Problem& problem, const SubmissionResult& result) {
  if (result.verdict == Verdict::CE && result.cases.empty())
    return "does not compile:\n" + result.diagnostics;
  const auto failed = std::ranges::find_if(result.cases, [&](const CaseResult& test) {
    // A scoring problem may forgive its samples.
    return test.failed() && !(result.verdict == Verdict::AC &&
                              std::ranges::any_of(problem.cases, [&](const TestCase& known) {
                                return known.is_sample && known.name == test.name;
                              }));
  });
  if (failed != result.cases.end()) {
    return fmt::format("gets {} on {}: {}", to_string(*failed->verdict), failed->name,
                       failed->message);
  }
  if (result.verdict == Verdict::AC) return std::nullopt;
  return fmt::format("gets {}: {}", to_string(result.verdict), result.message);
}

}  // namespace

void check_answers(const Problem& problem, bool do_samples_count) {
  for (const TestCase& test : problem.cases) {
    refuse_lfs_pointer(test.input);
    if (test.answer) refuse_lfs_pointer(*test.answer);
  }
  if (problem.interactor || problem.assignment) return;
  do_samples_count |=
      problem.is_scoring || std::ranges::all_of(problem.cases, &TestCase::is_sample);
  for (const TestCase& test : problem.cases) {
    if (!test.answer && (do_samples_count || !test.is_sample)) {
      throw Error("{}: has no answer, so nobody can be marked on it; add one, or remove the case",
                  test.input.native());
    }
    if (test.answer && is_text_larger(*test.answer, problem.limits.output)) {
      throw Error(
          "{}: is larger than the output limit of {}, so a right program would fail; raise the "
          "limit in problem.yaml",
          test.answer->native(), to_string(problem.limits.output));
    }
  }
}

std::string language_family_of(const BuildRequest& program, const LanguageTable& languages) {
  try {
    return detect_language(read_own_files(program), program, languages).family;
  } catch (const Error&) {
    // Building it will report the same.
    return "";
  }
}

ModelSolutions models_of(const Problem& problem, const LanguageTable& languages) {
  ModelSolutions models;
  for (const JurySubmission& submission : problem.submissions) {
    if (!submission.is_accepted) continue;
    const ProgramSource& source = submission.source;
    const BuildRequest request{.source = source.location,
                               .language = source.language,
                               .entry_point = source.entry_point,
                               .is_jury = true};
    models[language_family_of(request, languages)].push_back(&submission);
  }
  return models;
}

std::vector<ModelAlternatives> models_to_try(const ModelSolutions& models,
                                             const std::set<std::string>& families) {
  std::vector<ModelAlternatives> choices;
  ModelAlternatives all;
  for (const auto& [family, solutions] : models) {
    const auto marked = std::ranges::find_if(solutions, &JurySubmission::is_model);
    if (marked != solutions.end()) {
      choices.push_back({*marked});
    } else if (!family.empty() && families.contains(family)) {
      choices.push_back(solutions);
    }
    all.insert(all.end(), solutions.begin(), solutions.end());
  }
  if (choices.empty() && !all.empty()) choices.push_back(all);
  return choices;
}

void require_one_to_pass(Engine& engine, CaseJudge& case_judge, ResultStore* store,
                         const ModelAlternatives& solutions) {
  std::optional<std::string> first_failure;
  for (const JurySubmission* solution : solutions) {
    BuildRequest request = case_judge.submission_request(solution->source, true);
    // These are rules for the students.
    request.allowed_languages.clear();
    request.code_limit.reset();
    try {
      const auto failure =
          failure_in(case_judge.problem(),
                     judge_submission(engine, case_judge, request,
                                      {.each_case = {.evidence = false}, .store = store}));
      if (!failure) return;
      if (!first_failure) first_failure = solution->source.name + " " + *failure;
    } catch (const MissingLanguage& missing) {
      if (case_judge.problem().assignment) throw;
      engine.observer.warn(
          fmt::format("{} was not tried: {}", solution->source.name, missing.what()));
    }
  }
  if (first_failure) {
    throw Error(
        "{}: nobody can be marked, because the problem's own solution fails; mend the solution, "
        "the tests or the limits\n{}",
        case_judge.problem().name, *first_failure);
  }
}

}  // namespace judge
