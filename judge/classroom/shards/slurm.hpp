// Hands a job to Slurm: an array with a task for each shard, and a merge that waits for it.
#pragma once

#include <string>
#include <vector>

#include "classroom/grade.hpp"

namespace judge {

struct SlurmJobs {
  std::string array;
  std::string merge;
  /// Where each task's messages, and the merge's summary, go.
  fs::path logs;
};

/// The nodes must see this program, the problems, the submissions and the output folder at the
/// same paths. `sbatch_options` are added to both submissions. Throws Error if sbatch refuses.
SlurmJobs submit_to_slurm(const Settings& settings, Classroom classroom, std::size_t shards,
                          const std::vector<std::string>& sbatch_options);

}  // namespace judge
