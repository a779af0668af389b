// One student's program judged for a mark: on every case, and with what the pages show of it.
#pragma once

#include "classroom/student.hpp"
#include "judging/judge_submission.hpp"

namespace judge {

struct WorkJudging {
  ResultStore* store = nullptr;
  std::function<void(const CaseResult&)> on_case;
  Bytes room_for_pictures;
  /// See JudgeOptions.
  bool all_cases = true;
};

BuildRequest request_for(const CaseJudge& case_judge, const Student& student, const Work& work);

/// A fault of the problem or the machine comes back as JE.
SubmissionResult judge_work(Engine& engine, CaseJudge& case_judge, const BuildRequest& build,
                            const WorkJudging& how);

}  // namespace judge
