// What an autograder from `judge export --to gradescope` runs.
#include "base/temp_dir.hpp"
#include "classroom/gradescope/container.hpp"
#include "classroom/report/class_report.hpp"
#include "cli/command.hpp"
#include "render/progress.hpp"

namespace judge {
namespace {

struct AutogradeArguments {
  std::optional<std::string> problem;
  std::optional<std::string> submission;
  std::optional<std::string> out;
  Marking marking;
  std::optional<long long> megabytes;
};

ExitCode autograde(const AutogradeArguments& given, const CommonOptions& common) {
  const TempDir state;
  Progress progress;
  Engine engine(common.settings, progress);
  engine.sandbox.hide(fs::absolute(*given.out).parent_path());
  Classroom classroom = open_class(engine, {.problems = {*given.problem},
                                            .submissions = *given.submission,
                                            .is_one_student = true,
                                            .out = state.path(),
                                            .marking = given.marking});
  const Container container = Container::of(given.megabytes, std::nullopt);
  const Problem stated = classroom.problems.front();
  container.fit(classroom.problems.front());
  judge_class(engine, classroom);
  mark_class(engine, classroom);
  const Student& student = classroom.students.front();
  if (status_of(student) == Status::judge_error) throw Error("{}", note_on(classroom, student));
  if (const auto& result = student.work.front().result) {
    container.require_fair(result->load(), stated);
  }
  write_file(*given.out, gradescope_results(classroom));
  return ExitCode::ok;
}

}  // namespace

CommandSpec autograde_command() {
  const auto given = std::make_shared<AutogradeArguments>();
  return {.name = "autograde",
          .options = {{"PROBLEM", "", "", &given->problem, true},
                      {"SUBMISSION", "", "", &given->submission, true},
                      {"--out", "FILE", "", &given->out, true},
                      {"--container-memory", "MB", "", &given->megabytes},
                      {"--points", "N", "", &given->marking.points},
                      {"--all-or-nothing", "", "", &given->marking.all_or_nothing}},
          .run = [given](const CommonOptions& common) { return autograde(*given, common); }};
}

}  // namespace judge
