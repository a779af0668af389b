#include "problem/contest.hpp"

#include "base/archive.hpp"
#include "problem/formats/icpc/entries.hpp"
#include "problem/load.hpp"

namespace judge {
namespace {

void gather_packages(const fs::path& folder, int levels, std::vector<fs::path>& found) {
  // A package that has lost its data must be reported, not passed over.
  if (is_package(folder) || fs::exists(folder / "problem.yaml")) {
    found.push_back(folder);
  } else if (levels > 0) {
    for (const auto& entry : icpc::visible_entries(folder)) {
      if (entry.is_directory()) gather_packages(entry.path(), levels - 1, found);
    }
  }
}

}  // namespace

std::vector<fs::path> find_packages(const fs::path& folder) {
  std::vector<fs::path> found;
  gather_packages(folder, 3, found);
  if (!found.empty()) return found;
  for (const auto& entry : icpc::visible_entries(folder)) {
    if (is_archive(entry.path()) || entry.path().extension() == ".kpp")
      found.push_back(entry.path());
  }
  return found;
}

}  // namespace judge
