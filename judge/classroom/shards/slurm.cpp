#include "classroom/shards/slurm.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "classroom/shards/shards.hpp"
#include "sandbox/host.hpp"

namespace judge {
namespace {

// The same job as a shell command that works from any folder.
std::string node_command(Settings settings, const Classroom& classroom) {
  const GradeRequest& request = classroom.request;
  std::vector<std::string> words{own_executable(), "grade"};
  for (const fs::path& problem : request.problems) {
    words.push_back(fs::exists(problem) ? fs::absolute(problem) : problem);
  }
  words.push_back(fs::absolute(request.submissions));
  const auto add = [&](std::string_view option, const auto& value) {
    words.push_back(fmt::format("{}={}", option, value));
  };
  add("--out", fs::absolute(request.out).native());
  if (request.gradebook) add("--gradebook", fs::absolute(*request.gradebook).native());
  if (request.sources) add("--sources", fs::absolute(*request.sources).native());
  if (request.column) add("--column", *request.column);
  if (request.main) add("--main", *request.main);
  for (const std::string& pattern : request.released) add("--release", pattern);
  // A limit that was inferred here holds on every node, however fast each is.
  if (classroom.problems.size() == 1) settings.time_limit = classroom.problems[0].limits.time;
  std::ranges::copy(options_for(request.marking, settings), std::back_inserter(words));
  for (std::string& word : words) word = shell_quoted(word);
  return "exec " + join(words, " ") + " --jobs \"${SLURM_CPUS_PER_TASK:-1}\"";
}

}  // namespace

SlurmJobs submit_to_slurm(const Settings& settings, Classroom classroom, std::size_t shards,
                          const std::vector<std::string>& sbatch_options) {
  const std::optional<fs::path> sbatch = find_program("sbatch");
  if (!sbatch)
    throw Error("--slurm needs sbatch, which is not on PATH; or use --shard and --merge");
  const std::string command = node_command(settings, classroom);
  const fs::path logs = fs::absolute(shards_folder(classroom.request.out));
  fs::create_directories(logs);
  for (const fs::path& stale : shard_files(classroom.request.out)) fs::remove(stale);
  // The merge may start at once, and needs the output folder to itself.
  classroom.workspace.reset();

  const auto submit = [&](const std::vector<std::string>& options) {
    std::vector<std::string> words{*sbatch, "--parsable", "--requeue", "--open-mode=append",
                                   "--chdir=" + logs.native()};
    words.insert(words.end(), sbatch_options.begin(), sbatch_options.end());
    words.insert(words.end(), options.begin(), options.end());
    const HostResult result = run_on_host(words);
    if (result.exit_code != 0) throw Error("sbatch refused the job: {}", trim(result.errors));
    return result.output.substr(0, result.output.find_first_of(";\n"));
  };
  const std::string array =
      submit({"--job-name=judge-grade", fmt::format("--array=1-{}", shards), "--output=%A-%a.log",
              fmt::format("--wrap={} --shard \"$SLURM_ARRAY_TASK_ID/{}\"", command, shards)});
  // After any ending, so that a lost shard is reported rather than waited for for ever.
  const std::string merge = submit({"--job-name=judge-merge", "--dependency=afterany:" + array,
                                    "--output=%j-merge.log", "--wrap=" + command + " --merge"});
  return {array, merge, logs};
}

}  // namespace judge
