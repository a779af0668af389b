#include "problem/load.hpp"

#include "base/archive.hpp"
#include "base/error.hpp"
#include "base/temp_dir.hpp"
#include "problem/contest.hpp"
#include "problem/formats/assignment/assignment.hpp"
#include "problem/formats/cms/cms.hpp"
#include "problem/formats/detect.hpp"
#include "problem/formats/icpc/entries.hpp"
#include "problem/formats/icpc/package.hpp"
#include "problem/formats/library_checker/library_checker.hpp"
#include "problem/formats/other_judges.hpp"
#include "problem/formats/plain/plain_folder.hpp"
#include "problem/formats/polygon/polygon.hpp"
#include "problem/shown.hpp"

namespace judge {
namespace {

Problem load_by_format(const fs::path& root) {
  const FolderFormat format = detect_format(root);
  if (format == FolderFormat::plain) return load_plain_folder(root);
  if (format == FolderFormat::assignment) return load_assignment(root);
  if (format == FolderFormat::polygon) return load_polygon(root);
  if (format == FolderFormat::cms) return cms::load(root);
  if (format == FolderFormat::library_checker) return library_checker::load(root);
  // A package that has settings of its own may keep another judge's beside them.
  if (!fs::exists(root / "problem.yaml") && !fs::exists(root / "domjudge-problem.ini")) {
    refuse_other_judges_problem(root);
  }
  return icpc::load(root, format);
}

}  // namespace

bool is_packed_problem(const fs::path& file) {
  return is_archive(file) || file.extension() == ".kpp";
}

ProblemFolder open_folder(const fs::path& location) {
  if (fs::is_directory(location)) {
    const fs::path root = fs::canonical(location);
    return {.root = root, .name = root.filename(), .origin = root};
  }
  if (!fs::exists(location)) throw Error("{}: there is no such problem", location.native());
  if (!is_packed_problem(location)) {
    throw Error("{}: a problem is a folder or an archive such as a zip", location.native());
  }
  const auto unpacked = std::make_shared<TempDir>();
  ProblemFolder folder{
      .name = location.stem(), .unpacked = unpacked, .origin = fs::canonical(location)};
  folder.root = fs::canonical(unpacked->path()) / "problem";
  for (const std::string& name : extract_archive(location, folder.root)) {
    // A case that is left out could change the verdict.
    if (("/" + name).find("/data/") != std::string::npos) {
      throw Error("{}: {} is neither a file nor a link to one in the archive", location.native(),
                  name);
    }
    folder.warnings.push_back(fmt::format(
        "{}: {} is left out, as it leads to nothing in the archive", location.native(), name));
  }
  while (!is_package(folder.root)) {
    const auto entries = icpc::visible_entries(folder.root);
    if (entries.size() != 1 || entries[0].is_symlink() || !entries[0].is_directory()) break;
    folder.root = entries[0].path();
    folder.name = folder.root.filename();
  }
  return folder;
}

bool is_package(const fs::path& folder) { return detect_format(folder) != FolderFormat::plain; }

bool keeps_solutions_in_sol(const fs::path& folder) {
  const FolderFormat format = detect_format(folder);
  return format == FolderFormat::cms || format == FolderFormat::library_checker;
}

Problem load_problem(const fs::path& location) { return load_problem(open_folder(location)); }

Problem load_problem(const ProblemFolder& folder) try {
  Problem problem = load_by_format(folder.root);
  if (problem.title == folder.root.filename()) problem.title = folder.name;
  if (problem.name == folder.root.filename()) problem.name = folder.name;
  if (!problem.limits.time && !folder.origin.empty())
    problem.limits.time = listed_time_limit(folder.origin);
  settle_shown_files(problem);
  problem.unpacked = folder.unpacked;
  problem.warnings.insert(problem.warnings.end(), folder.warnings.begin(), folder.warnings.end());
  return problem;
} catch (const fs::filesystem_error& fault) {
  throw Error("cannot read {}: {}", fault.path1().native(), fault.code().message());
}

}  // namespace judge
