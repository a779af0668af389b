// Finds a problem's own faults before they can become its students' marks.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "judging/case_judge.hpp"
#include "judging/engine.hpp"
#include "judging/result_store.hpp"

namespace judge {

/// Throws Error if a case that counts has no answer, or one that no program may print.
void check_answers(const Problem& problem, bool do_samples_count);

/// The family of the program's language, such as "cpp"; empty if there is no telling.
std::string language_family_of(const BuildRequest& program, const LanguageTable& languages);

/// The problem's accepted solutions by the family of their language.
using ModelSolutions = std::map<std::string, std::vector<const JurySubmission*>>;
ModelSolutions models_of(const Problem& problem, const LanguageTable& languages);

/// Solutions of which one must pass.
using ModelAlternatives = std::vector<const JurySubmission*>;

/// The solution that the package marks as its model, and those in each of the class's languages,
/// since a driver or a library serves one language alone. Failing all these, any that is accepted.
std::vector<ModelAlternatives> models_to_try(const ModelSolutions& models,
                                             const std::set<std::string>& families);

/// Throws Error, saying how the first failed, unless one passes or none can be run here.
void require_one_to_pass(Engine& engine, CaseJudge& case_judge, ResultStore* store,
                         const ModelAlternatives& solutions);

}  // namespace judge
