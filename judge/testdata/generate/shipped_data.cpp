#include "testdata/generate/shipped_data.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace judge {
namespace {

bool is_secret_input(std::string_view name) {
  return name.starts_with("secret/") && name.ends_with(".in");
}

// "secret/g1-small/07-a.in" and "secret/1-small/12-a.in" become the same.
std::string without_numbers(std::string_view name) {
  std::string plain;
  for (const std::string_view part : split(name, '/')) {
    const std::size_t start = part.starts_with('g') ? 1 : 0;
    const std::size_t end = std::min(part.find_first_not_of("0123456789", start), part.size());
    const std::string_view rest = part.substr(end);
    const bool is_numbered = end > start && (rest.starts_with('-') || rest == ".in");
    plain.append(is_numbered ? rest : part) += '/';
  }
  return plain;
}

// Earlier tools numbered cases in other ways, and generating would only repeat those.
bool is_numbered_otherwise(const GenerationPlan& plan, const DataStore& store) {
  std::map<std::string, std::ptrdiff_t> surplus;
  for (const std::string& name : store.shipped_files()) ++surplus[without_numbers(name)];
  bool lacks_some = false;
  for (const PlannedCase& planned : plan.cases) {
    const std::string name = planned.name + ".in";
    if (!is_secret_input(name)) continue;
    if (--surplus[without_numbers(name)] < 0) return false;
    lacks_some |= !store.exists(name);
  }
  return lacks_some;
}

}  // namespace

bool is_shipped_whole(const DataStore& store, const PlannedCase& planned) {
  const auto shipped = [&](const char* ending) { return store.is_shipped(planned.name + ending); };
  if (!store.exists(planned.name + ".in")) {
    const CaseRule& rule = *planned.rule;
    const bool is_only_shown = !rule.command && !rule.texts.contains("in");
    return is_only_shown && (shipped(".interaction") || shipped(".in.statement"));
  }
  return shipped(".in") && (shipped(".ans") || planned.role != CaseRole::judged);
}

bool ships_secret_data(const DataStore& store) {
  return !store.has_history() && std::ranges::any_of(store.shipped_files(), is_secret_input);
}

bool ships_everything(const GenerationPlan& plan, const DataStore& store) {
  if (store.has_history()) return false;
  const auto is_shipped = [&](const PlannedCase& planned) {
    return is_shipped_whole(store, planned);
  };
  const auto is_present = [&](const auto& file) { return store.exists(file.first); };
  return (std::ranges::all_of(plan.cases, is_shipped) &&
          std::ranges::all_of(plan.group_files, is_present)) ||
         is_numbered_otherwise(plan, store);
}

bool can_do_without(const std::vector<DataFault>& faults, const GenerationPlan& plan,
                    const DataStore& store) {
  const auto is_left_behind = [&](const DataFault& fault) {
    const std::string input = fault.name + ".in";
    return store.exists(input) &&
           !(store.is_shipped(input) && store.is_shipped(fault.name + ".ans"));
  };
  std::size_t secret = 0;
  std::size_t shipped = 0;
  bool ships_generated = false;
  for (const PlannedCase& planned : plan.cases) {
    if (!is_secret_input(planned.name + ".in")) continue;
    ++secret;
    if (!is_shipped_whole(store, planned)) continue;
    ++shipped;
    ships_generated |= planned.call.has_value();
  }
  // A few cases kept by hand do not make a package's data complete.
  return (ships_generated || (shipped > 0 && shipped == secret)) &&
         std::ranges::none_of(faults, is_left_behind);
}

}  // namespace judge
