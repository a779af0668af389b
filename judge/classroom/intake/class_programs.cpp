#include "classroom/intake/class_programs.hpp"

#include "classroom/intake/intake.hpp"

namespace judge {

std::vector<ProgramSource> class_programs(Engine& engine, const Problem& problem,
                                          const fs::path& submissions, const fs::path& scratch) {
  engine.sandbox.hide(submissions);
  const std::vector<Problem> problems{problem};
  const Download download = read_download(submissions, scratch / "download", {problem.root});
  std::vector<ProgramSource> programs;
  for (std::size_t i = 0; i < download.hand_ins.size(); ++i) {
    const Student student =
        read_hand_in(download.hand_ins[i], {problems, engine.toolchain.languages()},
                     scratch / std::to_string(i));
    const Work& work = student.work.front();
    if (work.digest.empty()) continue;
    programs.push_back({.name = label_of(student.name, student.id),
                        .location = work.folder,
                        .entry_point = work.entry_point});
  }
  return programs;
}

}  // namespace judge
