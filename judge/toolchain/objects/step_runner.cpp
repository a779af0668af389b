#include "toolchain/objects/step_runner.hpp"

#include "base/hash.hpp"
#include "toolchain/objects/seen_files.hpp"

namespace judge {
namespace {

// In a cache entry.
constexpr const char* sought_file = "sought";

// Keeps the cache from storing an entry.
struct NotReusable : std::exception {};

// The assembler reads files too, and says nothing of them in the lists.
bool has_told_what_it_sought(const Compiled& compiled) {
  return !compiled.was_stopped && !compiled.listed.headers.empty() &&
         !compiled.listed.may_lack_a_file &&
         compiled.messages.find("Assembler messages") == std::string::npos &&
         compiled.messages.find("<inline asm>") == std::string::npos;
}

}  // namespace

std::string StepRunner::key_of(const Step& step) const {
  Key key("step 1");
  key.add("conditions", conditions).add_each("argument", step.command.arguments);
  for (const auto& [name, file] : step.seen) key.add("file", name).add("content", file.content);
  return key.digest();
}

Compiled StepRunner::run(Step step, const std::function<void(const Fd&)>& keep) const {
  const Unit shown{.files = std::move(step.seen)};
  const BuildRequest limits{
      .time_limit = time_allowed(), .memory_limit = request.memory_limit, .cancel = request.cancel};
  const auto keep_result = [&](const Scratch& scratch) {
    const auto result = scratch.open(compiled_file);
    if (!result) throw Error("the compiler reported success but wrote nothing");
    keep(*result);
  };
  return run_compiler(sandbox, shown, std::move(step.command), limits,
                      {[&](const Scratch& scratch) { lay_out(scratch, shown); }, keep_result});
}

std::optional<CacheEntry> StepRunner::obtain(
    const std::string& key, const std::function<Compiled(const fs::path&)>& make) const try {
  return cache.obtain_current(key, inputs.are_unchanged(), [&](const fs::path& folder) {
    const FileTime started = FileStates::now();
    const Compiled compiled = make(folder);
    if (!has_told_what_it_sought(compiled)) throw NotReusable();
    write_file(folder / sought_file, inputs.names_sought(listing, compiled.listed));
    inputs.record(inputs.of_header(listing, compiled.listed), started, folder);
  });
} catch (const NotReusable&) {
  return std::nullopt;
}

bool StepRunner::suits_unit(const CacheEntry& entry, const SourceFiles& seen) const {
  return !hides_a_sought_file(plan.unit, seen, read_file(entry.folder / sought_file));
}

}  // namespace judge
