#include "toolchain/included_sources.hpp"

#include <algorithm>

#include "toolchain/link_errors.hpp"
#include "toolchain/project/arrange.hpp"
#include "toolchain/project/c_source.hpp"

namespace judge {
namespace {

/// Each source that is taken back may need another.
constexpr int most_retries = 3;

// Returns those that it moved.
template <typename Predicate>
Words move_names(Words& from, Words& to, Predicate is_moved) {
  const auto rest = std::ranges::stable_partition(from, std::not_fn(is_moved));
  Words moved(rest.begin(), rest.end());
  from.erase(rest.begin(), rest.end());
  to.insert(to.end(), moved.begin(), moved.end());
  return moved;
}

// "Stack" and "push" for Stack::push(Node*).
WordSet undefined_names(std::string_view diagnostics) {
  WordSet names;
  for (const std::string& symbol : undefined_symbols(diagnostics)) {
    const std::string name = demangled(symbol);
    names.merge(identifiers_in(name.substr(0, name.find('('))));
  }
  return names;
}

// Returns the names of those that it took back. What the problem provides under a false #ifdef may
// be a stand-in for the very function that the student has not written.
Words restore_sources(Unit& unit, const BuildRequest& request, const WordSet& missed) {
  const fs::path* provided = includes_for(*unit.language, request.includes);
  const auto is_missed = [&](const std::string& name) {
    if (provided != nullptr && fs::exists(*provided / name)) return false;
    const COutline outline = outline_c(scan_source(unit.files.at(name).content, Syntax::cpp).code);
    return std::ranges::any_of(
        missed, [&](const std::string& word) { return outline.names.contains(word); });
  };
  Words names = move_names(unit.included_sources, unit.sources, is_missed);
  std::ranges::move(move_names(unit.included_c_sources, unit.c_sources, is_missed),
                    std::back_inserter(names));
  return names;
}

// A source that was included after all finds nothing, and is defined twice besides.
bool misses_other_symbols(std::string_view now, std::string_view before) {
  const Words left = undefined_symbols(now);
  return !left.empty() && std::ranges::any_of(undefined_symbols(before), [&](const auto& symbol) {
    return std::ranges::count(left, symbol) == 0;
  });
}

}  // namespace

void drop_included_sources(Unit& unit) {
  if (unit.language->entry != EntryKind::none) return;
  if (unit.sources.size() == 1 && unit.c_sources.empty()) return;
  const std::set<std::string> included = included_files(unit);
  const auto is_included = [&](const std::string& name) { return included.contains(name); };
  move_names(unit.c_sources, unit.included_c_sources, is_included);
  if (!std::ranges::all_of(unit.sources, is_included)) {
    move_names(unit.sources, unit.included_sources, is_included);
  }
}

Build with_included_sources(Unit& unit, const BuildRequest& request, Build built,
                            const std::function<Build(const Unit&)>& build) {
  Words restored;
  for (int retry = 0; retry < most_retries && !built.program; ++retry) {
    if (unit.included_sources.empty() && unit.included_c_sources.empty()) break;
    Unit fuller = unit;
    const Words names = restore_sources(fuller, request, undefined_names(built.diagnostics));
    if (names.empty()) break;
    Build next = build(fuller);
    if (!next.program && !misses_other_symbols(next.diagnostics, built.diagnostics)) break;
    restored.insert(restored.end(), names.begin(), names.end());
    unit = std::move(fuller);
    built = std::move(next);
  }
  if (built.program) built.program->restored_sources = std::move(restored);
  return built;
}

}  // namespace judge
