#include "toolchain/toolchain.hpp"

#include <algorithm>
#include <mutex>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "base/version.hpp"
#include "toolchain/broken_sources.hpp"
#include "toolchain/build_inputs.hpp"
#include "toolchain/build_plan.hpp"
#include "toolchain/command_build.hpp"
#include "toolchain/compile.hpp"
#include "toolchain/compile_server.hpp"
#include "toolchain/driver.hpp"
#include "toolchain/driver_jars.hpp"
#include "toolchain/included_sources.hpp"
#include "toolchain/leading_headers.hpp"
#include "toolchain/library/headers.hpp"
#include "toolchain/objects/separate_build.hpp"
#include "toolchain/prebuilt.hpp"
#include "toolchain/program.hpp"
#include "toolchain/project/outline.hpp"
#include "toolchain/warm_servers.hpp"

namespace judge {
namespace {

// In a cache entry, beside the program's files.
constexpr const char* diagnostics_file = ".diagnostics";
constexpr const char* failure_mark = ".failed";

// The C library's headers are read in no time. Any other list serves one program alone, and so
// pays only if that program is compiled again and again.
bool is_worth_making(const Prebuilt& wanted, const BuildRequest& request) {
  if (wanted.headers.empty() || wanted.headers.front() == whole_standard_library) return true;
  const auto is_from_c = [](const std::string& name) {
    return name[0] == 'c' || name.ends_with(".h");
  };
  return request.is_users_own && !std::ranges::all_of(wanted.headers, is_from_c);
}

// A compiler is given a driver's jars to read, and only the program runs them.
std::optional<Prebuilt> prebuilt_to_run(const BuildPlan& plan, const BuildRequest& request) {
  const Language& language = *plan.unit.language;
  if (!request.driver || request.driver->warm_up_entry.empty() || language.warm_up_jars.empty())
    return plan.wanted_prebuilt();
  return Prebuilt{.language = &language,
                  .tools = &plan.tools,
                  .jars = plan.unit.additions.first_jars,
                  .entry = request.driver->warm_up_entry};
}

// What can be wrong although the compiler was content.
void check_startable(const Unit& unit, const fs::path& folder) {
  if (unit.is_scripted) {
    if (!fs::is_regular_file(folder / "run")) {
      throw Unbuildable("the build script left no file called run");
    }
  } else if (unit.purpose != Purpose::library && !unit.commands &&
             unit.language->entry != EntryKind::none && unit.entry.empty()) {
    throw Unbuildable("there is no main method to start the program from");
  }
}

Unit unit_to_compile(const BuildRequest& request, const LanguageTable& table,
                     const OwnLibrary& library) {
  Unit unit = make_unit(request, table, &library);
  if (unit.purpose == Purpose::library && unit.sources.empty()) include_headers(unit);
  return unit;
}

Unit trial_unit(const Language& language) {
  const std::string name = "main" + language.extensions.front();
  return {&language, false, {{name, {language.smoke_test}}}, {name}, name};
}

}  // namespace

struct Toolchain::State {
  LanguageTable& table() {
    const std::lock_guard lock(mutex);
    if (!languages) languages.emplace(LanguageTable::user_file());
    return *languages;
  }

  const Installation& installation(const Language& language) {
    const Installation* host =
        language.needs.empty() ? nullptr : &installation(*table().find(language.needs));
    const std::lock_guard lock(mutex);
    if (!installations.contains(language.code)) {
      installations.emplace(language.code, find_installation(language, host, cache, *states));
    }
    return installations.at(language.code);
  }

  const Installation& tools_for(const Unit& unit) {
    static const Installation system_only{.tool = "/usr/bin/env"};
    try {
      return installation(*unit.language);
    } catch (const MissingLanguage& missing) {
      if (unit.is_scripted) return system_only;
      if (unit.commands && linkage_of(unit.language) == Linkage::c) {
        throw MissingLanguage("{}; on Debian, install the package build-essential", missing.what());
      }
      throw;
    }
  }

  // A build script most likely runs the C++ compiler, which lists its headers if asked through
  // the environment.
  const InputListing& listing_for(const BuildPlan& plan) {
    static const InputListing none;
    if (!plan.unit.is_scripted) return inputs.listing(*plan.unit.language, plan.tools);
    if (!plan.unit.files.contains("build")) return none;
    try {
      const Language& cpp = table().named("cpp");
      return inputs.listing(cpp, installation(cpp));
    } catch (const MissingLanguage&) {
      return none;
    }
  }

  Compiled run_build(const fs::path& folder, const BuildPlan& plan, const InputListing& listing,
                     const BuildRequest& request) {
    if (plan.unit.commands) return build_by_command(sandbox, plan, request, folder);
    if (can_build_separately(plan, listing)) {
      const StepRunner runner{
          sandbox, cache, inputs, plan, listing, request, entry_key("", plan.tools, request)};
      if (auto compiled = build_separately(runner, openings, folder)) return std::move(*compiled);
    }
    if (starts_warm) {
      if (auto compiled = compile_servers.compile(plan, request, folder))
        return std::move(*compiled);
    }
    return compile(sandbox, plan.unit, plan.to_compile(listing), request, folder);
  }

  // Leaves in `folder` the results, and a record of what they depend on.
  Compiled compile_into(const fs::path& folder, const BuildPlan& plan,
                        const BuildRequest& request) {
    const InputListing& listing = listing_for(plan);
    const FileTime started = FileStates::now();
    Compiled compiled = run_build(folder, plan, listing, request);
    const auto read = inputs.of_build(plan.unit, plan.tools, listing, compiled);
    if (read) inputs.record(*read, started, folder);
    compiled.is_lasting = compiled.is_lasting && read;
    return compiled;
  }

  // A compiler that rejects everything must not hand out compile errors.
  void require_working_compiler(const Language& language, const Installation& tools) {
    if (language.smoke_test.empty()) return;
    const std::string key = Key("works 2")
                                .add("judge", judge_identity())
                                .add("tools", tools.identity)
                                .add("tier", to_string(sandbox.tier()))
                                .digest();
    cache.obtain_current(key, inputs.are_unchanged(), [&](const fs::path& folder) {
      const Unit unit = trial_unit(language);
      const Compiled compiled = compile_into(folder, BuildPlan{unit, tools}, {});
      if (!compiled.succeeded) {
        throw Error("{} does not work here, even on a correct program: {}", language.name,
                    compiled.diagnostics);
      }
    });
  }

  // Nor must a flag or a library that it does not know. Some flags suit only the assignment's own
  // files, so a correct program has to fail with the very same words.
  void require_working_additions(const BuildPlan& plan, const Compiled& failed) {
    const Language& language = *plan.unit.language;
    if (plan.unit.additions.empty() || language.smoke_test.empty()) return;
    Unit unit = trial_unit(language);
    unit.additions = plan.unit.additions;
    unit.is_c_with_cpp_driver = plan.unit.is_c_with_cpp_driver;
    const std::string key =
        Key("additions work 1")
            .add("trial", program_key({unit, plan.tools, plan.is_checked}, cache))
            .digest();
    try {
      cache.obtain_current(key, inputs.are_unchanged(), [&](const fs::path& folder) {
        const Compiled trial = compile_into(folder, {unit, plan.tools, plan.is_checked}, {});
        if (!trial.succeeded) throw Unbuildable("{}", trial.diagnostics);
      });
    } catch (const Unbuildable& reason) {
      const std::string_view first_line = split(reason.what(), '\n').front();
      if (failed.diagnostics.find(first_line) == std::string::npos) return;
      throw Error(
          "not even a correct {} program builds with the assignment's flags and libraries; correct "
          "`build` in assignment.yaml, or install the library: {}",
          language.name, first_line);
    }
  }

  std::optional<fs::path> folder_of(const std::optional<Prebuilt>& wanted,
                                    const BuildRequest& request) {
    if (!wanted) return std::nullopt;
    return prebuilt_store.find(*wanted, is_worth_making(*wanted, request), request.cancel);
  }

  void fill_entry(const fs::path& folder, BuildPlan plan, const BuildRequest& request) {
    const Unit& unit = plan.unit;
    plan.prebuilt_folder = folder_of(plan.wanted_prebuilt(), request);
    const Compiled compiled = compile_into(folder, plan, request);
    if (!compiled.succeeded) {
      if (!unit.is_scripted) require_working_compiler(*unit.language, plan.tools);
      if (request.assignment || request.driver) require_working_additions(plan, compiled);
      if (!compiled.is_lasting) throw Unbuildable("{}", compiled.diagnostics);
      write_file(folder / failure_mark, "");
    }
    write_file(folder / diagnostics_file, compiled.diagnostics);
  }

  // An unprotected compiler can read what a confined one cannot, so they share no results.
  std::string entry_key(const std::string& program, const Installation& tools,
                        const BuildRequest& request) {
    return Key("build 2")
        .add("program", program)
        .add("tools", tools.identity)
        .add("judge", judge_identity())
        .add("limits", to_string(request.time_limit) + to_string(request.memory_limit))
        .add("confined", sandbox.tier() == Tier::none ? "no" : "yes")
        .digest();
  }

  Build build(const Unit& unit, const BuildRequest& request) {
    BuildPlan plan{unit, tools_for(unit), request.is_checked};
    std::string key = program_key(plan, cache);
    const std::string stored_as = entry_key(key, plan.tools, request);
    CacheEntry entry =
        cache.obtain_current(stored_as, inputs.are_unchanged(),
                             [&](const fs::path& folder) { fill_entry(folder, plan, request); });
    Build built{.diagnostics = read_file(entry.folder / diagnostics_file)};
    for (const auto& [name, own_name] : unit.renamed) {
      built.diagnostics = replace_all(built.diagnostics, name + ":", own_name + ":");
    }
    if (fs::exists(entry.folder / failure_mark)) return built;
    check_startable(unit, entry.folder);
    if (std::ranges::count(unit.language->run, "{warm}") > 0) {
      plan.prebuilt_folder = folder_of(prebuilt_to_run(plan, request), request);
    }
    built.program = program_in(std::move(entry), std::move(key), plan, request);
    built.program->outside_state = outside_state_of(
        stored_as + BuildInputs::digest_in(built.program->files.folder), plan.tools, states);
    return built;
  }

  // If nothing helps, the first messages are those that tell the student what is wrong.
  Build build_what_compiles(Unit unit, const BuildRequest& request) {
    constexpr int most_retries = 3;
    const auto attempt = [&](const Unit& tried) -> Build {
      try {
        return build(tried, request);
      } catch (const Unbuildable& reason) {
        return {.diagnostics = reason.what()};
      }
    };
    Build whole = with_included_sources(unit, request, attempt(unit), attempt);
    if (whole.program) return whole;
    std::string messages = whole.diagnostics;
    for (int retry = 0; retry < most_retries && drop_broken_sources(unit, request, messages);
         ++retry) {
      Build rest = attempt(unit);
      if (rest.program) return rest;
      messages = std::move(rest.diagnostics);
    }
    return whole;
  }

  // Whatever is wrong, build() will meet it too, and report it.
  std::optional<Unit> unit_if_buildable(const BuildRequest& request) {
    try {
      Unit unit = unit_to_compile(request, table(), library);
      tools_for(unit);
      return unit;
    } catch (const std::runtime_error&) {
      return std::nullopt;
    }
  }

  void expect(std::span<const BuildRequest> requests) {
    std::set<std::string> keys;
    std::vector<Prebuilt> wanted;
    for (const BuildRequest& request : requests) {
      auto unit = unit_if_buildable(request);
      if (!unit || unit->is_scripted || unit->commands) continue;
      const BuildPlan plan{*unit, tools_for(*unit), request.is_checked};
      const std::string key = entry_key(program_key(plan, cache), plan.tools, request);
      if (!keys.insert(key).second || cache.seems_to_have(key, inputs.are_unchanged())) continue;
      if (can_build_separately(plan, listing_for(plan))) continue;
      if (auto prebuilt = prebuilt_to_run(plan, request)) wanted.push_back(std::move(*prebuilt));
    }
    prebuilt_store.expect(std::move(wanted));
  }

  Sandbox& sandbox;
  Cache& cache;
  bool starts_warm;
  std::shared_ptr<FileStates> states = std::make_shared<FileStates>();
  BuildInputs inputs{cache, *states};
  PrebuiltStore prebuilt_store{sandbox, cache, inputs};
  PrecompiledOpenings openings;
  WarmServers warm_servers{[this](const Unit& unit) { return build(unit, {}); }};
  CompileServers compile_servers{sandbox, warm_servers};
  DriverJars driver_jars{cache};
  std::mutex mutex;
  std::optional<LanguageTable> languages;
  OwnLibrary library;
  std::map<std::string, Installation> installations;
};

Toolchain::Toolchain(Sandbox& sandbox, Cache& cache, bool starts_warm)
    : state_(new State{sandbox, cache, starts_warm}) {}

Toolchain::~Toolchain() = default;

Build Toolchain::build(const BuildRequest& request) {
  try {
    const OwnLibrary& library = state_->library;
    const Unit unit = unit_to_compile(request, state_->table(), library);
    Build built = state_->build_what_compiles(unit, request);
    if (built.diagnostics.empty() || !library.serves(request)) return built;
    built.diagnostics = with_real_header_names(built.diagnostics);
    const std::string advice =
        built.program ? "" : advice_on_missing_header(unit, built.diagnostics);
    if (!advice.empty()) built.diagnostics += "\n\n" + advice;
    return built;
  } catch (const Unbuildable& reason) {
    return {.diagnostics = reason.what()};
  }
}

fs::path Toolchain::jar_of(const Driver& driver) {
  return state_->driver_jars.jar_of(driver, languages().named("java"),
                                    [&](const Unit& unit) { return state_->build(unit, {}); });
}

void Toolchain::expect(std::span<const BuildRequest> requests) { state_->expect(requests); }

void Toolchain::make_prebuilt(const std::string& language, const Words& headers, bool is_checked,
                              const Words& flags) {
  const Language* found = languages().find(language);
  if (found == nullptr || (headers.empty() ? found->warm_up : found->precompile).empty() ||
      !std::ranges::all_of(headers, is_library_header_name)) {
    throw Error("there is nothing of that kind to prebuild for the language \"{}\"", language);
  }
  state_->prebuilt_store.make_unless_busy(
      {found, &state_->installation(*found), is_checked, headers, flags});
}

void Toolchain::warm_up_jars(const std::string& language, const std::vector<fs::path>& jars,
                             const std::string& entry) {
  const Language& found = languages().named(language);
  state_->prebuilt_store.make_unless_busy(
      {.language = &found, .tools = &state_->installation(found), .jars = jars, .entry = entry});
}

WarmServers& Toolchain::warm_servers() { return state_->warm_servers; }

const LanguageTable& Toolchain::languages() { return state_->table(); }

void Toolchain::prefer(std::string_view language) { state_->table().prefer(language); }

void Toolchain::use_library(const OwnLibrary& library) { state_->library = library; }

std::string Toolchain::version_of(const Language& language) {
  return state_->installation(language).version;
}

}  // namespace judge
