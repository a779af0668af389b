#include "setting/new/new_problem.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <boost/uuid/random_generator.hpp>
#include <boost/uuid/uuid_io.hpp>

#include "base/error.hpp"
#include "base/text.hpp"
#include "setting/new/new_folder.hpp"

namespace judge {
namespace {

struct ProblemKind {
  std::string_view name;
  /// The template of what differs from the first kind.
  std::string_view files;
};

constexpr auto problem_kinds = std::to_array<ProblemKind>({
    {
        "plain",
#include "setting/new/embedded/problem_plain.txt.inc"
    },
    {
        "checker",
#include "setting/new/embedded/problem_checker.txt.inc"
    },
    {
        "interactive",
#include "setting/new/embedded/problem_interactive.txt.inc"
    },
    {
        "subtasks",
#include "setting/new/embedded/problem_subtasks.txt.inc"
    },
    {
        "grader",
#include "setting/new/embedded/problem_grader.txt.inc"
    },
});

}  // namespace

std::vector<std::string> new_problem_kinds() {
  std::vector<std::string> names;
  names.reserve(problem_kinds.size());
  for (const ProblemKind& kind : problem_kinds) names.emplace_back(kind.name);
  return names;
}

std::vector<std::string> write_new_problem(const fs::path& folder, std::string_view kind) {
  const auto* found = std::ranges::find(problem_kinds, kind, &ProblemKind::name);
  if (found == problem_kinds.end())
    throw Error("choose one of {}", join(new_problem_kinds(), ", "));
  const std::string name = name_of_new_folder(folder);
  // What DOMjudge takes. The format's own rule is stricter, but binds only the name of an export.
  if (!RE2::FullMatch(name, "[A-Za-z0-9][A-Za-z0-9_-]*")) {
    throw Error(
        "\"{}\" cannot name a package; use letters, digits, - and _, as in two-sum, or add "
        "--assignment LANGUAGE",
        name);
  }
  return write_new_folder(
      folder, {problem_kinds.front().files, found->files},
      {{"title", title_for_name(name)}, {"uuid", to_string(boost::uuids::random_generator()())}});
}

}  // namespace judge
