#include "classroom/grade.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "classroom/report/class_report.hpp"
#include "classroom/shards/shards.hpp"
#include "classroom/shards/slurm.hpp"
#include "cli/command.hpp"
#include "render/progress.hpp"

namespace judge {
namespace {

struct GradeArguments {
  std::vector<std::string> places;
  std::optional<std::string> out;
  std::optional<std::string> gradebook;
  std::optional<std::string> sources;
  std::optional<std::string> shard;
  bool merge = false;
  std::optional<long long> slurm;
  std::vector<std::string> sbatch;
  GradeRequest request;
};

GradeRequest grade_request(const GradeArguments& given) {
  if (given.places.size() < 2) {
    throw Error("give a problem and then the submissions; see judge grade --help");
  }
  if (int{given.shard.has_value()} + int{given.merge} + int{given.slurm.has_value()} > 1) {
    throw Error("give only one of --shard, --merge and --slurm");
  }
  if (given.slurm && (*given.slurm < 1 || std::cmp_greater(*given.slurm, most_shards))) {
    throw Error("--slurm is {}; give a number of shards from 1 to {}", *given.slurm, most_shards);
  }
  GradeRequest request = given.request;
  if (request.column && !given.gradebook) throw Error("--column needs --gradebook");
  if (!request.only.empty() && (given.shard || given.merge || given.slurm)) {
    throw Error("--only judges on this machine; leave out --shard, --merge and --slurm");
  }
  if (!given.sbatch.empty() && !given.slurm) throw Error("--sbatch needs --slurm");
  request.problems.assign(given.places.begin(), given.places.end() - 1);
  request.submissions = given.places.back();
  request.out = *given.out;
  request.gradebook = given.gradebook;
  request.sources = given.sources;
  if (given.shard) request.shard = parse_shard(*given.shard);
  return request;
}

ExitCode grade(const GradeArguments& given, const CommonOptions& common) {
  const GradeRequest request = grade_request(given);
  Progress progress;
  Engine engine(common.settings, progress);
  Classroom classroom = open_class(engine, request);
  if (given.slurm) {
    const SlurmJobs jobs =
        submit_to_slurm(common.settings, std::move(classroom), *given.slurm, given.sbatch);
    progress.clear();
    print(slurm_text(jobs, common.json));
    return ExitCode::ok;
  }

  if (given.merge) {
    merge_shards(engine, classroom);
  } else {
    judge_class(engine, classroom);
  }
  if (request.shard) {
    const fs::path file = save_shard(engine, classroom);
    progress.clear();
    print(shard_text(*request.shard, file, common.json));
  } else {
    mark_class(engine, classroom);
    write_class_files(classroom, progress);
    progress.clear();
    if (common.json) {
      write_results_json(classroom, print);
    } else {
      print(summary_text(classroom, Terminal::of(stdout)));
    }
  }
  const auto errors = std::ranges::count_if(classroom.students, [](const Student& student) {
    return student.origin == Origin::download && mark_status_of(student) == Status::judge_error;
  });
  if (errors > 0) {
    throw Error("a judge error left {} without a mark; the same command tries them again",
                count_of(errors, "student"));
  }
  return ExitCode::ok;
}

}  // namespace

CommandSpec grade_command() {
  const auto given = std::make_shared<GradeArguments>();
  GradeRequest& request = given->request;
  return {
      "grade",
      "Grade a class, from a folder or an LMS download",
      "judge grade fire submissions.zip --out marks",
      {
          {"PATH", "", "One or more problems, and then the folder or archive of submissions",
           &given->places, true},
          {"-o,--out", "DIR", "Where the marks, the report and the feedback go", &given->out, true},
          {"--points", "N", "Scale the marks to be out of N", &request.marking.points},
          {"--all-or-nothing", "", "Give marks only for a wholly correct program",
           &request.marking.all_or_nothing},
          {"--gradebook", "FILE", "Fill in this export from Canvas or Moodle", &given->gradebook},
          {"--column", "HEADING", "The gradebook's column for the marks", &request.column},
          {"--main", "PATTERN", "The file to judge when a student has several programs",
           &request.main},
          {"--release", "PATTERN", "Show these secret cases in the feedback", &request.released},
          {"--only", "ID", "Grade this student again, and keep the others' results", &request.only},
          {"--sources", "DIR", "Lay out a tidy folder for each student", &given->sources},
          {"--shard", "K/N", "Judge only the Kth of N parts of the class", &given->shard},
          {"--merge", "", "Write the output from the shards in DIR/shards", &given->merge},
          {"--slurm", "N", "Submit N shards and their merge to Slurm", &given->slurm},
          {"--sbatch", "OPTION", "Pass an option on to sbatch", &given->sbatch},
      },
      [given](const CommonOptions& common) { return grade(*given, common); }};
}

}  // namespace judge
