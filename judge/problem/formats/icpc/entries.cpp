#include "problem/formats/icpc/entries.hpp"

#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "base/text.hpp"

namespace judge::icpc {

bool is_header_file(const fs::directory_entry& entry) {
  const fs::path extension = entry.path().extension();
  return entry.is_regular_file() && (extension == ".h" || extension == ".hpp");
}

bool is_switched_off(const fs::directory_entry& entry) {
  return name_matches(entry.path(), {"*.disabled", "*.template"});
}

bool could_be_program(const fs::directory_entry& entry) {
  if (is_switched_off(entry)) return false;
  static constexpr auto never = std::to_array<std::string_view>(
      {".ans", ".bak", ".class", ".dsym", ".exe", ".hi",  ".iml", ".in",   ".json", ".log",
       ".md",  ".o",   ".orig",  ".out",  ".pdf", ".pyc", ".txt", ".yaml", ".yml",  ".zip"});
  const std::string extension = lowercase(entry.path().extension().native());
  if (std::ranges::find(never, extension) != never.end()) return false;
  if (entry.is_directory())
    return !std::ranges::all_of(visible_entries(entry.path()), is_switched_off);
  return entry.is_regular_file() && !extension.empty() &&
         !is_binary_program(Fd::open(entry.path()));
}

std::vector<fs::directory_entry> visible_entries(const fs::path& folder) {
  auto entries = list_folder(folder);
  std::erase_if(entries, [](const fs::directory_entry& entry) {
    return is_clutter(entry.path()) || name_matches(entry.path(), {"[-#]*"});
  });
  return entries;
}

std::vector<fs::path> headers_in(const fs::path& folder) {
  std::vector<fs::path> headers;
  for (const auto& entry : visible_entries(folder)) {
    if (is_header_file(entry)) headers.push_back(entry.path());
  }
  return headers;
}

void require_inside(const fs::path& path, const fs::path& root) {
  std::error_code error;
  const fs::path target = fs::canonical(path, error);
  if (error) {
    throw Error("{}: cannot be reached ({}); restore it or remove the link", path.native(),
                error.message());
  }
  if (!is_within(target, root)) {
    throw Error("{}: leads out of the package; put a copy there instead", path.native());
  }
}

std::optional<fs::path> find_inside(const fs::path& root, const fs::path& name) {
  fs::path path = root / name;
  if (!fs::exists(fs::symlink_status(path))) return std::nullopt;
  require_inside(path, root);
  return path;
}

std::vector<ProgramSource> programs_in(Problem& problem, const fs::path& folder,
                                       const fs::path& base) {
  std::vector<ProgramSource> programs;
  const std::vector<fs::path> headers = headers_in(folder);
  for (const auto& entry : visible_entries(folder)) {
    if (is_header_file(entry)) continue;
    if (could_be_program(entry)) {
      programs.push_back({.name = entry.path().lexically_relative(base), .location = entry.path()});
    } else {
      problem.remarks.push_back(
          fmt::format("{} is not a program's source, and is passed over",
                      entry.path().lexically_relative(problem.root).native()));
    }
  }
  for (ProgramSource& program : programs) {
    if (!fs::is_directory(program.location)) program.companions = headers;
  }
  return programs;
}

}  // namespace judge::icpc
