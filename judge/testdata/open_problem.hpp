#pragma once

#include "judging/engine.hpp"
#include "problem/load.hpp"
#include "testdata/generate.hpp"

namespace judge {

/// The path itself if it exists, else the bundled problem of that name.
fs::path locate_problem(const fs::path& name);

/// The problem that is named, or else the package or assignment that the submission lies in, or
/// else its folder. If that has no tests, an assignment around the current folder comes first.
fs::path problem_location(const std::optional<fs::path>& named, const fs::path& submission);

/// Throws Error if the submission named on the command line does not exist.
void require_submission(const fs::path& submission);

/// Throws Error, saying that the command is not for assignments, if that is one.
void refuse_assignment(const fs::path& location, std::string_view command);

/// Puts the limits given on the command line in place of the problem's own.
void apply_limit_settings(const Settings& settings, Problem& problem);

/// Makes a problem ready to judge: finds it (a path, or a bundled problem's name), hides it from
/// the sandbox, generates stale data, loads it, applies the settings' limits and settles its time
/// limit. Throws Error if it is broken.
Problem open_problem(Engine& engine, const fs::path& location,
                     CasesNeeded needed = CasesNeeded::shipped);
Problem open_problem(Engine& engine, const ProblemFolder& folder, CasesNeeded needed);

/// A plain folder's settings, with one empty case that carries its way of comparing.
Problem open_without_tests(Engine& engine, const fs::path& folder);

/// As open_problem, but leaves the warnings, and a time limit that is not stated, to the caller.
Problem prepare_problem(Engine& engine, const ProblemFolder& folder,
                        CasesNeeded needed = CasesNeeded::shipped);

}  // namespace judge
