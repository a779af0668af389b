#pragma once

#include "problem/problem.hpp"

namespace judge {

/// Completes each case's `shown`, in which a loader has put only the package's substitutes. Call
/// it again whenever the problem gains an interactor or a case gains an answer.
void settle_shown_files(Problem& problem);

/// The .interaction files in a package's data/sample/ that have no .in beside them. They are
/// samples to show, although there is no case to judge.
std::vector<fs::path> lone_transcripts(const fs::path& root);

}  // namespace judge
