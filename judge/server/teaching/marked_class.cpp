#include "server/teaching/marked_class.hpp"

#include "classroom/blame/blame.hpp"
#include "classroom/intake/intake.hpp"
#include "classroom/similarity/similarity.hpp"
#include "server/web/attempts.hpp"

namespace judge::server {
namespace {

struct WarningList : Observer {
  void warn(std::string_view message) override { warnings.emplace_back(message); }
  std::vector<std::string> warnings;
};

Student with_files_and_result(const Visit& visit, const Standing& standing,
                              const fs::path& folder) {
  Database& database = visit.site.database;
  const std::optional<Judgement> judgement = judgement_of(database, standing.counted->id);
  if (!judgement) return standing.student;
  Student student = student_of(database, visit.open_problem().problem(), standing.account,
                               *standing.counted, *judgement, standing.adjustment);
  student.work.front().folder = folder;
  for (const auto& [name, content] : judgement->files) write_file(folder / name, content);
  return student;
}

}  // namespace

MarkedClass marked_class(const Visit& visit, std::span<const Standing> standings,
                         Similarity similarity) {
  MarkedClass marked{TempDir(visit.site.scratch), visit.open_problem().classroom()};
  Classroom& classroom = marked.classroom;
  classroom.is_served = true;
  classroom.gradebook.emplace();
  std::vector<const Standing*> included;
  for (const Standing& standing : standings) {
    const Account& account = standing.account;
    if (!standing.counted && !standing.adjustment.override_mark) {
      classroom.gradebook->handed_in_nothing.push_back({account.roster_id, account.name});
      continue;
    }
    const fs::path folder = marked.folder.path() / std::to_string(account.id);
    classroom.students.push_back(standing.counted ? with_files_and_result(visit, standing, folder)
                                                  : standing.student);
    included.push_back(&standing);
    marked.accounts.push_back(account.id);
  }
  assign_file_names(classroom.students);

  // The shared engine's jobs are the judging queue's.
  WarningList observer;
  const std::unique_ptr<Engine> engine = visit.site.engines.fresh(observer);
  assign_blame(classroom, engine->toolchain.languages(), observer);
  for (std::size_t i = 0; i < included.size(); ++i)
    mark_standing(classroom, *included[i], classroom.students[i]);
  if (similarity == Similarity::sought) classroom.similar = find_similar_pairs(*engine, classroom);
  marked.warnings = std::move(observer.warnings);
  return marked;
}

}  // namespace judge::server
