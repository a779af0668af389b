// Decides where and whether to generate. generation.cpp does the work.
#include "testdata/generate.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "testdata/generate/generation.hpp"
#include "testdata/generate/package_files.hpp"
#include "testdata/generate/shipped_data.hpp"

namespace judge {
namespace {

// The folder itself is the lock, so that none is left lying in the package.
Fd lock_package(const fs::path& root) {
  Fd folder(checked(open(root.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC), "read", root.native()));
  checked(TEMP_FAILURE_RETRY(flock(folder.number(), LOCK_EX)), "lock", root.native());
  return folder;
}

// Root could write to an installed problem, but the installation is not ours to change.
bool is_read_only(const ProblemFolder& folder) {
  const auto is_closed = [](const fs::path& path) {
    return fs::exists(path) &&
           (access(path.c_str(), W_OK) != 0 ||
            (fs::status(path).permissions() & fs::perms::owner_write) == fs::perms());
  };
  return folder.unpacked || is_within(folder.root, install_prefix() / "share" / "judge") ||
         is_closed(folder.root) || is_closed(folder.root / "data") ||
         is_closed(folder.root / "generators");
}

// One visit to a package, during which no other judge generates there.
struct Visit {
  Visit(Workbench& workbench, const ProblemFolder& folder)
      : bench(workbench),
        lock(lock_package(folder.root)),
        sources(digest_of_sources(bench.cache, folder.root)),
        package(folder.root),
        store(bench.cache, folder.root) {
    bench.sandbox.hide(folder.root);
  }

  GenerateResult run(const GenerationPlan& plan, GenerateMode mode, Checksums* made = nullptr) {
    Generation generation(bench, package, plan, store, mode);
    GenerateResult result = generation.run();
    if (made != nullptr) *made = generation.checksums();
    if (result.faults.empty() && mode != GenerateMode::reproduce) {
      // While a key is unknown the plan is read every time, so that every command names it.
      store.settle(plan.unknown_keys.empty() ? sources : "", generation.authors());
    }
    return result;
  }

  GenerationPlan strict_plan() const {
    GenerationPlan plan = load_plan(package.problem());
    if (!plan.unknown_keys.empty()) throw Error("{}", plan.unknown_keys.front());
    return plan;
  }

  Workbench& bench;
  Fd lock;
  /// Taken before anything is read, so that an edit made meanwhile shows next time.
  std::string sources;
  PlannedProblem package;
  DataStore store;
};

void require_generators(const ProblemFolder& folder) {
  if (fs::exists(generators_file(folder.root))) return;
  throw Error("{} has no generators/generators.yaml to generate from", folder.name);
}

ProblemFolder copy_in_cache(Workbench& bench, ProblemFolder folder, CasesNeeded needed,
                            const std::function<void(const ProblemFolder&)>& generate) {
  load_problem(folder);  // It refuses links that leave the package, which a copy would hide.
  const std::vector<std::string> files = package_files(folder.root);
  const fs::path name = folder.root.filename();
  Key key("generated copy 1");
  key.add("name", name.native()).add("files", digest_of_files(bench.cache, folder.root, files));
  key.add("cases", needed == CasesNeeded::all ? "all" : "shipped");
  const CacheEntry entry = bench.cache.obtain(key.digest(), [&](const fs::path& place) {
    copy_files(folder.root, files, place / name);
    generate({.root = place / name, .name = folder.name});
  });
  folder.root = entry.folder / name;
  folder.unpacked = entry.hold;
  return folder;
}

// Returns false, having changed nothing, if there is something to write and `may_write` is not set.
bool refresh(Workbench& bench, const ProblemFolder& folder, CasesNeeded needed, bool may_write) {
  Visit visit(bench, folder);
  const auto give_up = [&](bool is_shipped, std::string_view why) {
    if (!is_shipped) throw Error("the data of {} cannot be generated: {}", folder.name, why);
    if (needed == CasesNeeded::all) {
      throw Error(
          "some cases of {} cannot be generated; mend that, or remove generators.yaml to use only "
          "those in data/: {}",
          folder.name, why);
    }
    bench.observer.warn(
        fmt::format("{} is judged on the data that it ships, as no more can be generated: {}",
                    folder.name, why));
  };
  GenerationPlan plan;
  try {
    plan = load_plan(visit.package.problem());
  } catch (const Error& error) {
    give_up(ships_secret_data(visit.store), error.what());
    return true;
  }
  for (const std::string& message : plan.unknown_keys) bench.observer.warn(message);
  if (ships_everything(plan, visit.store)) return true;
  if (!may_write) return false;

  const GenerateResult result = visit.run(plan, GenerateMode::refresh);
  for (const std::string& message : result.warnings) bench.observer.warn(message);
  if (!result.faults.empty()) {
    give_up(can_do_without(result.faults, plan, visit.store), result.faults.front().describe());
  }
  return true;
}

std::vector<DataFault> mismatches_of(const Checksums& made, const DataStore& store,
                                     const std::optional<Checksums>& recorded) {
  std::vector<DataFault> mismatches;
  for (const auto& [name, digest] : made) {
    if (recorded && !recorded->contains(name)) {
      mismatches.push_back({name, "is not in the list of checksums"});
    } else if (recorded && recorded->at(name) != digest) {
      mismatches.push_back({name, "comes out differently from its checksum"});
    } else if (!recorded && !store.exists(name)) {
      mismatches.push_back({name, "is missing from data/, and there is no list of checksums"});
    } else if (store.exists(name) && !store.has_content(name, digest)) {
      mismatches.push_back({name, "comes out differently from the file in data/"});
    }
  }
  for (const auto& [name, digest] : recorded.value_or(Checksums())) {
    if (!made.contains(name)) mismatches.push_back({name, "has a checksum, but is no longer made"});
  }
  return mismatches;
}

}  // namespace

GenerateResult generate_data(Workbench& bench, const ProblemFolder& folder) {
  require_generators(folder);
  if (is_read_only(folder)) {
    const ProblemFolder fresh = with_fresh_data(bench, folder, CasesNeeded::shipped);
    const Problem problem = load_problem(fresh);
    GenerateResult result{.problem = folder.name,
                          .cases = load_plan(problem).cases.size(),
                          .warnings = problem.warnings};
    result.warnings.push_back(
        fmt::format("{} cannot be written to, so its data is kept in the cache", folder.name));
    return result;
  }
  Visit visit(bench, folder);
  Checksums made;
  GenerateResult result = visit.run(visit.strict_plan(), GenerateMode::update, &made);
  if (!result.faults.empty()) return result;
  write_checksums(folder.root, made);
  std::ranges::copy(load_problem(folder).warnings, std::back_inserter(result.warnings));
  return result;
}

GenerateResult check_data(Workbench& bench, const ProblemFolder& folder) {
  require_generators(folder);
  Visit visit(bench, folder);
  Checksums made;
  GenerateResult result = visit.run(visit.strict_plan(), GenerateMode::reproduce, &made);
  result.problem = folder.name;
  std::ranges::copy(visit.package.problem().warnings, std::back_inserter(result.warnings));
  if (result.faults.empty()) {
    result.mismatches = mismatches_of(made, visit.store, read_checksums(folder.root));
  }
  return result;
}

ProblemFolder with_fresh_data(Workbench& bench, ProblemFolder folder, CasesNeeded needed) {
  if (!fs::exists(generators_file(folder.root))) return folder;
  if (DataStore::is_settled(bench.cache, folder.root)) return folder;
  if (refresh(bench, folder, needed, !is_read_only(folder))) return folder;
  return copy_in_cache(bench, std::move(folder), needed,
                       [&](const ProblemFolder& copy) { refresh(bench, copy, needed, true); });
}

}  // namespace judge
