#include "toolchain/included_sources.hpp"

#include <algorithm>

#include "toolchain/link_errors.hpp"
#include "toolchain/project/arrange.hpp"
#include "toolchain/project/c_source.hpp"

namespace judge {
namespace {

// Returns whether it moved any.
template <typename Predicate>
bool move_names(Words& from, Words& to, Predicate is_moved) {
  const auto moved = std::ranges::stable_partition(from, std::not_fn(is_moved));
  const bool has_any = !moved.empty();
  to.insert(to.end(), moved.begin(), moved.end());
  from.erase(moved.begin(), moved.end());
  return has_any;
}

// "Stack" and "push" for Stack::push(Node*).
WordSet undefined_names(std::string_view diagnostics) {
  WordSet names;
  for (const std::string& symbol : undefined_symbols(diagnostics)) {
    names.merge(identifiers_in(symbol.substr(0, symbol.find('('))));
  }
  return names;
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

bool restore_included_sources(Unit& unit, std::string_view diagnostics) {
  const WordSet missed = undefined_names(diagnostics);
  if (missed.empty()) return false;
  const auto is_missed = [&](const std::string& name) {
    const COutline outline = outline_c(scan_source(unit.files.at(name).content, Syntax::cpp).code);
    return std::ranges::any_of(
        missed, [&](const std::string& word) { return outline.names.contains(word); });
  };
  const bool has_c = move_names(unit.included_c_sources, unit.c_sources, is_missed);
  return move_names(unit.included_sources, unit.sources, is_missed) || has_c;
}

}  // namespace judge
