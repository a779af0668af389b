#include "practice/assignment_work.hpp"

#include <algorithm>
#include <set>

#include "base/archive.hpp"
#include "base/temp_dir.hpp"
#include "problem/formats/assignment/named_paths.hpp"
#include "problem/formats/icpc/entries.hpp"
#include "toolchain/project/notebook.hpp"
#include "toolchain/sources.hpp"

namespace judge {
namespace {

/// Those at the top that the assignment does not name.
std::vector<fs::path> entries_of_the_users(const Problem& problem) {
  std::set<fs::path> named;
  const auto note = [&](const fs::path& location) {
    named.insert(*location.lexically_relative(problem.root).begin());
  };
  for (const auto& path : assignment::paths_named_by_tests(problem)) note(path.location);
  for (const Validator& validator : problem.deciders()) note(validator.source.location);
  std::ranges::for_each(problem.assignment->jars, note);
  std::vector<fs::path> entries;
  for (const fs::path& entry : icpc::visible_entries(problem.root)) {
    if (!named.contains(entry.filename())) entries.push_back(entry);
  }
  return entries;
}

// Other folders do not count, since a teacher may keep a class's work or its marks there.
bool is_sign_of_work(const fs::path& entry, const LanguageTable& languages) {
  if (fs::is_directory(entry)) return name_matches(entry, {"src"});
  return is_notebook(entry) || is_header(entry) ||
         std::ranges::any_of(languages.all(), [&](const Language& language) {
           return std::ranges::count(language.extensions, entry.extension().native()) > 0;
         });
}

fs::path work_within(Engine& engine, const Problem& problem) {
  const auto is_work = [&](const fs::path& entry) {
    return is_sign_of_work(entry, engine.toolchain.languages());
  };
  // The toolchain leaves the assignment's parts out.
  if (std::ranges::any_of(entries_of_the_users(problem), is_work)) return problem.root;
  const Assignment& assignment = *problem.assignment;
  const auto& part = assignment.solution ? assignment.solution : assignment.starter;
  if (!part) {
    throw Error("{}: holds no program; put your files there, or name them after the assignment",
                problem.root.native());
  }
  engine.observer.warn(fmt::format("judging {}/; name another file or folder to judge that instead",
                                   part->filename().native()));
  return *part;
}

}  // namespace

AssignmentWork find_work(Engine& engine, const Problem& problem, const fs::path& submission) {
  if (fs::equivalent(submission, problem.root)) return {work_within(engine, problem)};
  if (fs::is_directory(submission) || !is_archive(submission)) return {submission};
  const auto copy = std::make_shared<TempDir>();
  extract_archive(submission, copy->path() / "work");
  return {copy->path() / "work", copy};
}

}  // namespace judge
