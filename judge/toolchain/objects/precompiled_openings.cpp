#include "toolchain/objects/precompiled_openings.hpp"

#include <algorithm>

#include "toolchain/objects/openings.hpp"
#include "toolchain/objects/seen_files.hpp"

namespace judge {
namespace {

// Making one costs about what it saves five compilations, and a longer one saves only the rest.
constexpr int misses_that_repay = 5;
constexpr int misses_that_repay_a_longer = 12;

// Beside the source. No file of a submission has such a name.
constexpr const char* opening_file = ".opening.hpp";
// In a cache entry. GCC takes it for the header that is named without the ending.
constexpr const char* precompiled_file = "opening.gch";

}  // namespace

struct PrecompiledOpenings::Candidate {
  Opening opening;
  Step step;
  std::string key;
  Demand* demand = nullptr;
};

// The longest comes first.
auto PrecompiledOpenings::candidates_for(const StepRunner& runner, const std::string& source)
    -> std::vector<Candidate> {
  const Unit& unit = runner.plan.unit;
  const std::string name = fs::path(source).replace_filename(opening_file);
  const Command command = runner.plan.to_precompile(name, runner.listing);
  std::vector<Candidate> candidates;
  for (Opening& opening : openings_of(unit, source, command.arguments)) {
    Step step{command, files_seen_by(unit, name, opening.text)};
    if (has_lasting_pragma(step.seen)) break;
    std::string key = runner.key_of(step);
    const std::lock_guard lock(mutex_);
    const auto [known, is_new] = demands_.try_emplace(key);
    if (is_new) known->second.entry = runner.cache.find_current(key, runner.inputs.are_unchanged());
    candidates.push_back({std::move(opening), std::move(step), std::move(key), &known->second});
  }
  std::ranges::reverse(candidates);
  return candidates;
}

auto PrecompiledOpenings::claim_one_due(std::span<const Candidate> candidates) -> const Candidate* {
  const std::lock_guard lock(mutex_);
  const auto best = std::ranges::find_if(candidates, [](const Candidate& candidate) {
    return candidate.demand->entry || candidate.demand->is_being_made;
  });
  const int enough = best == candidates.end() ? misses_that_repay : misses_that_repay_a_longer;
  for (const Candidate& candidate : std::span(candidates.begin(), best)) {
    Demand& demand = *candidate.demand;
    if (demand.was_tried || ++demand.misses < enough) continue;
    demand.is_being_made = demand.was_tried = true;
    return &candidate;
  }
  return nullptr;
}

// What the compiler says of the opening would be missing from every compilation that used it.
void PrecompiledOpenings::make(const StepRunner& runner, const Candidate& candidate) {
  auto entry = runner.obtain(candidate.key, [&](const fs::path& folder) {
    Compiled compiled = runner.run(
        candidate.step, [&](const Fd& result) { write_file(folder / precompiled_file, result); });
    return compiled.succeeded && compiled.messages.empty() ? compiled : Compiled();
  });
  const std::lock_guard lock(mutex_);
  candidate.demand->entry = std::move(entry);
  candidate.demand->is_being_made = false;
}

bool PrecompiledOpenings::apply(const StepRunner& runner, const std::string& source, Step& step) {
  const std::vector<Candidate> candidates = candidates_for(runner, source);
  if (const Candidate* due = claim_one_due(candidates)) make(runner, *due);
  const std::lock_guard lock(mutex_);
  for (const Candidate& candidate : candidates) {
    const std::optional<CacheEntry>& entry = candidate.demand->entry;
    if (!entry || !runner.suits_unit(*entry, candidate.step.seen)) continue;
    std::string& text = step.seen.at(source).content;
    text = after_opening(text, candidate.opening);
    Words& arguments = step.command.arguments;
    arguments.insert(arguments.end(),
                     {"-include", entry->folder / fs::path(precompiled_file).stem()});
    step.command.readable.push_back(entry->folder);
    return true;
  }
  return false;
}

// They may trace how a header came to be included, be warnings that a pragma in a library's header
// would have silenced, suggest the first of several similar names, or tell of a crash.
bool may_show_precompiling(std::string_view messages) {
  return std::ranges::any_of(
      Words{"opening.", "headers.hpp", "<command-line>", "[-W", "did you", "suggested", "internal"},
      [&](const std::string& sign) { return messages.find(sign) != std::string_view::npos; });
}

}  // namespace judge
