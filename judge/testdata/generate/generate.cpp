// Decides where and whether to generate. generation.cpp does the work.
#include "testdata/generate.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/text.hpp"
#include "problem/formats/assignment/assignment.hpp"
#include "problem/problem_around.hpp"
#include "testdata/generate/generation.hpp"
#include "testdata/generate/package_files.hpp"
#include "testdata/generate/shipped_data.hpp"
#include "testdata/recipe/recipe.hpp"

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
struct OpenPackage {
  OpenPackage(Engine& used, const ProblemFolder& folder, Remake remake)
      : engine(used),
        lock(lock_package(folder.root)),
        sources(digest_of_sources(engine.cache, folder.root)),
        package(folder.root),
        store(engine.cache, folder.root),
        provenance(folder.root, store),
        kept(package.problem(), store, provenance, sources, remake == Remake::stale) {
    engine.sandbox.hide(folder.root);
  }

  GenerateResult run(const GenerationPlan& plan, GenerateMode mode) {
    Generation generation(engine, package, plan, store, kept, mode);
    GenerateResult result = generation.run();
    made = generation.checksums();
    if (!result.faults.empty() || mode == GenerateMode::reproduce) return result;
    if (mode == GenerateMode::update) {
      write_checksums(package.problem().root, made);
      provenance.commit();
    }
    // While a key is unknown the plan is read every time, so that every command names it.
    store.settle(plan.unknown_keys.empty() ? sources : "", generation.authors());
    return result;
  }

  /// Why the data might come out otherwise than it is listed, but for an edit that is on record.
  std::optional<std::string_view> cause_of_divergence() const {
    if (provenance.has_diverged())
      return "the listed data was made with another version of judge, a compiler or a validator";
    if (provenance.is_committed() || store.listed().empty()) return std::nullopt;
    return "an earlier judge made the listed data, or the package has been edited since";
  }

  /// After a run, for listed files that were neither there nor made again.
  void warn_of_lost_data(GenerateResult& result, std::string_view next_step) const {
    std::set<std::string_view> digests;
    for (const auto& [name, digest] : made) digests.insert(digest);
    const auto lost = std::ranges::count_if(store.listed(), [&](const auto& file) {
      return !digests.contains(file.second) && !kept.was_at_hand(file.second);
    });
    const auto cause = cause_of_divergence();
    if (lost == 0 || !cause || !result.faults.empty()) return;
    result.warnings.push_back(fmt::format(
        "{} has other data than {} listed: {} had to be made afresh and came out differently, as "
        "{}. For the listed data, get data/ and the list from whoever made them. To keep the new "
        "data, {}",
        result.problem, checksums_name, count_of(lost, "missing file"), *cause, next_step));
  }

  GenerationPlan read_plan() const {
    return load_plan(
        package.problem(), [this](const std::string& name) { return store.is_shipped(name); },
        kept.history());
  }

  GenerationPlan strict_plan() const {
    GenerationPlan plan = read_plan();
    if (!plan.unknown_keys.empty()) throw Error("{}", plan.unknown_keys.front());
    return plan;
  }

  Engine& engine;
  Fd lock;
  /// Taken before anything is read, so that an edit made meanwhile shows next time.
  std::string sources;
  PlannedProblem package;
  DataStore store;
  Provenance provenance;
  KeptData kept;
  /// By the last run.
  Checksums made;
};

void require_generators(const ProblemFolder& folder) {
  if (is_assignment(folder.root)) {
    throw Error("{} is an assignment, and needs no generating: its answers come from solution/",
                folder.name);
  }
  if (fs::exists(generators_file(folder.root))) return;
  throw Error("{} has no generators/generators.yaml to generate from{}", folder.name,
              suggest_problem_around(folder.root));
}

ProblemFolder copy_in_cache(Engine& engine, ProblemFolder folder, CasesNeeded needed,
                            const std::function<void(const ProblemFolder&)>& generate) {
  load_problem(folder);  // It refuses links that leave the package, which a copy would hide.
  const std::vector<std::string> files = package_files(folder.root);
  const fs::path name = folder.root.filename();
  Key key("generated copy 1");
  key.add("name", name.native()).add("files", digest_of_files(engine.cache, folder.root, files));
  key.add("cases", needed == CasesNeeded::all ? "all" : "shipped");
  const CacheEntry entry = engine.cache.obtain(key.digest(), [&](const fs::path& place) {
    copy_files(folder.root, files, place / name);
    generate({.root = place / name, .name = folder.name});
  });
  folder.root = entry.folder / name;
  folder.unpacked = entry.hold;
  return folder;
}

// Returns false, having changed nothing, if there is something to write and `may_write` is not set.
bool refresh(Engine& engine, const ProblemFolder& folder, CasesNeeded needed, bool may_write) {
  OpenPackage opened(engine, folder, Remake::stale);
  const auto give_up = [&](bool is_shipped, std::string_view why) {
    if (!is_shipped) throw Error("the data of {} cannot be generated: {}", folder.name, why);
    if (needed == CasesNeeded::all) {
      throw Error(
          "some cases of {} cannot be generated; mend that, or remove generators.yaml to use only "
          "those in data/: {}",
          folder.name, why);
    }
    engine.observer.warn(
        fmt::format("{} is judged on the data that it ships, as no more can be generated: {}",
                    folder.name, why));
  };
  GenerationPlan plan;
  try {
    plan = opened.read_plan();
  } catch (const Error& error) {
    give_up(ships_secret_data(opened.store), error.what());
    return true;
  }
  for (const std::string& message : plan.unknown_keys) engine.observer.warn(message);
  if (ships_everything(plan, opened.store)) return true;
  if (!may_write) return false;

  GenerateResult result = opened.run(plan, GenerateMode::refresh);
  opened.warn_of_lost_data(result, "run `judge generate` and commit generators/");
  for (const std::string& message : result.warnings) engine.observer.warn(message);
  if (!result.faults.empty()) {
    give_up(can_do_without(result.faults, plan, opened.store), result.faults.front().describe());
  }
  return true;
}

// With the cases to which they are links.
void keep_only_samples(GenerationPlan& plan) {
  std::vector<PlannedCase> kept;
  std::map<std::size_t, std::size_t> new_index;
  const auto keep = [&](std::size_t index) {
    const auto [found, is_new] = new_index.emplace(index, kept.size());
    if (is_new) kept.push_back(plan.cases[index]);
    return found->second;
  };
  for (std::size_t index = 0; index < plan.cases.size(); ++index) {
    PlannedCase& planned = plan.cases[index];
    if (!planned.name.starts_with("sample/")) continue;
    if (planned.original) planned.original = keep(*planned.original);
    keep(index);
  }
  plan.cases = std::move(kept);
  std::erase_if(plan.group_files,
                [](const auto& file) { return file.first.starts_with("secret/"); });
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

GenerateResult generate_data(Engine& engine, const ProblemFolder& folder, Remake remake) {
  if (const auto task = load_with_recipe(folder)) return write_recipe_data(engine, *task);
  require_generators(folder);
  if (is_read_only(folder)) {
    if (remake == Remake::all)
      throw Error("{} cannot be written to; upgrade a copy of it", folder.name);
    const ProblemFolder fresh = with_fresh_data(engine, folder, CasesNeeded::shipped);
    const Problem problem = load_problem(fresh);
    GenerateResult result{.problem = folder.name,
                          .cases = problem.cases.size() + problem.validator_cases.size(),
                          .warnings = problem.warnings};
    result.warnings.push_back(
        fmt::format("{} cannot be written to, so its data is kept in the cache", folder.name));
    return result;
  }
  OpenPackage opened(engine, folder, remake);
  GenerateResult result = opened.run(opened.strict_plan(), GenerateMode::update);
  if (!result.faults.empty()) return result;
  if (remake == Remake::stale)
    opened.warn_of_lost_data(result, "commit generators/, which now lists it");
  std::ranges::copy(load_problem(folder).warnings, std::back_inserter(result.warnings));
  return result;
}

GenerateResult check_data(Engine& engine, const ProblemFolder& folder) {
  if (const auto task = load_with_recipe(folder)) return check_recipe_data(engine, *task);
  require_generators(folder);
  OpenPackage opened(engine, folder, Remake::all);
  GenerateResult result = opened.run(opened.strict_plan(), GenerateMode::reproduce);
  result.problem = folder.name;
  std::ranges::copy(opened.package.problem().warnings, std::back_inserter(result.warnings));
  if (result.faults.empty()) {
    result.mismatches = mismatches_of(opened.made, opened.store, read_checksums(folder.root));
  }
  const auto cause = opened.cause_of_divergence();
  if (cause && !result.mismatches.empty() && opened.made != opened.store.listed()) {
    result.warnings.push_back(fmt::format(
        "{} comes out otherwise than {} lists, as {}. Listed files in data/ stay as they are until "
        "`judge generate --upgrade` remakes them; commit generators/ after that",
        folder.name, checksums_name, *cause));
  }
  return result;
}

ProblemFolder with_fresh_data(Engine& engine, ProblemFolder folder, CasesNeeded needed) {
  if (!fs::exists(generators_file(folder.root)) || is_assignment(folder.root)) return folder;
  if (DataStore::is_settled(engine.cache, folder.root)) return folder;
  if (refresh(engine, folder, needed, !is_read_only(folder))) return folder;
  return copy_in_cache(engine, std::move(folder), needed,
                       [&](const ProblemFolder& copy) { refresh(engine, copy, needed, true); });
}

std::optional<ProblemFolder> with_only_samples(Engine& engine, const ProblemFolder& folder) {
  if (!fs::exists(generators_file(folder.root)) || is_assignment(folder.root) ||
      DataStore::is_settled(engine.cache, folder.root)) {
    return std::nullopt;
  }
  const OpenPackage original(engine, folder, Remake::stale);
  GenerationPlan plan = original.read_plan();
  keep_only_samples(plan);
  if (ships_everything(plan, original.store)) return std::nullopt;
  std::vector<std::string> shipped;
  for (const std::string& name : original.store.shipped_files()) {
    if (name.starts_with("sample/")) shipped.push_back("data/" + name);
  }
  const fs::path name = folder.root.filename();
  Key key("generated samples 1");
  key.add("name", name.native()).add("sources", original.sources);
  key.add("shipped", digest_of_files(engine.cache, folder.root, shipped));
  const CacheEntry entry = engine.cache.obtain(key.digest(), [&](const fs::path& place) {
    copy_files(folder.root, package_files(folder.root, false), place / name);
    copy_files(folder.root, shipped, place / name);
    OpenPackage copy(engine, {.root = place / name, .name = folder.name}, Remake::stale);
    const GenerateResult result = copy.run(plan, GenerateMode::refresh);
    if (!result.faults.empty()) throw Error("{}", result.faults.front().describe());
  });
  return ProblemFolder{.root = entry.folder / name,
                       .name = folder.name,
                       .unpacked = entry.hold,
                       .origin = folder.origin};
}

}  // namespace judge
