#include "toolchain/broken_sources.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "toolchain/detect.hpp"
#include "toolchain/project/file_names.hpp"
#include "toolchain/project/outline.hpp"

namespace judge {
namespace {

bool may_hold_scratch_files(const Unit& unit, const BuildRequest& request) {
  if (!request.assignment || unit.commands || unit.purpose == Purpose::library) return false;
  const Words& submit = request.assignment->submit;
  const Linkage linkage = linkage_of(unit.language);
  return (linkage == Linkage::c || linkage == Linkage::java) &&
         (submit.empty() ? request.assignment->has_drivers
                         : std::ranges::any_of(submit, is_pattern));
}

// By an error in it or in a header that it includes, or by the linker for what it lacks.
bool is_blamed(const std::string& name, std::string_view diagnostics) {
  const RE2 blame(fmt::format(R"((?m)^(?:\./)?{0}:[\d:]+ (?:fatal )?error|)"
                              R"(from (?:\./)?{0}:\d+[:,]\n(?: +from .*\n|.*: In .*\n)*.*error|)"
                              R"(referenced by {0}$|\b{0}:.*undefined reference)",
                              RE2::QuoteMeta(name)),
                  RE2::Latin1);
  return RE2::PartialMatch(diagnostics, blame);
}

}  // namespace

bool drop_broken_sources(Unit& unit, const BuildRequest& request, std::string_view diagnostics) {
  if (!may_hold_scratch_files(unit, request)) return false;
  const fs::path* provided = includes_for(*unit.language, request.includes);
  const std::string entry_class = unit.entry.substr(unit.entry.rfind('.') + 1);
  Words broken;
  bool keeps_some = false;
  for (const auto& [name, file] : unit.files) {
    const bool is_source = extension_in(*unit.language, name) || name.ends_with(".c");
    if ((!is_source && !is_header(name)) || file.content.empty() ||
        (request.driver && request.driver->files.contains(name)) ||
        (provided != nullptr && fs::exists(*provided / name))) {
      continue;
    }
    const auto renamed = unit.renamed.find(name);
    if (!is_blamed(renamed == unit.renamed.end() ? name : renamed->second, diagnostics)) {
      keeps_some = keeps_some || is_source;
    } else if (fs::path(name).stem() == entry_class) {
      return false;
    } else {
      broken.push_back(name);
    }
  }
  if (broken.empty() || !keeps_some) return false;
  for (const std::string& name : broken) {
    // A driver may include it.
    unit.files.at(name).content.clear();
    std::erase(unit.sources, name);
    std::erase(unit.c_sources, name);
  }
  return true;
}

}  // namespace judge
