// From the files that were sent to a Judgement, by the path that `grade` or `run` takes.
#pragma once

#include "server/contest/contest_state.hpp"
#include "server/queue/open_problem.hpp"
#include "server/state/judgement.hpp"

namespace judge::server {

struct SentFiles {
  /// The one without a name is an input to try.
  std::vector<NamedFile> files;
  /// An empty folder to work in.
  fs::path scratch;
  /// Called from any thread.
  std::function<void(const CaseResult&)> on_case;
};

/// On every case, with a student's feedback. Throws if the problem or the machine is at fault.
Judgement judge_for_mark(Engine& engine, const OpenProblem& open, const SentFiles& sent);

/// Up to the failure that settles its verdict and score. It throws as that does.
Judgement judge_for_contest(Engine& engine, const OpenProblem& open, const SentFiles& sent,
                            const ContestSubmission& submission);
std::vector<ContestRun> runs_in(const Judgement& judgement, const Problem& problem);

struct Practice {
  Judgement judgement;
  /// Adds the picture and the explanation, which take longer. Empty if nothing failed. It needs the
  /// engine and the scratch folder.
  std::function<void(Judgement&)> look_for_cause;
};

/// As the user's own program, for which the engine must be a new one.
Practice judge_for_practice(Engine& engine, const OpenProblem& open, const SentFiles& sent);

}  // namespace judge::server
