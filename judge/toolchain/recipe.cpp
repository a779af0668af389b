#include "toolchain/recipe.hpp"

#include <algorithm>

#include "toolchain/compile.hpp"
#include "toolchain/prologue.hpp"

namespace judge {

Command Recipe::command(const Words& words, Placeholders values, bool is_brief) const {
  const Language& language = *unit.language;
  Words options = language.options;
  std::ranges::copy(is_brief ? language.brief_options : language.full_options,
                    std::back_inserter(options));
  values["options"] = expand(options, {});
  values.try_emplace("flags", flags_for(language, tools, is_checked));
  values["warm"] = warm ? expand(language.warm_options, {{"warm_folder", {*warm}}}) : Words{};
  Command result = command_for(language, tools, words, std::move(values));
  if (warm && std::ranges::count(words, "{warm}") > 0) result.readable.push_back(*warm);
  return result;
}

Command Recipe::to_compile(const Listing& listing) const {
  Words sources;
  std::ranges::transform(unit.sources, std::back_inserter(sources), as_argument);
  Words flags = flags_for(*unit.language, tools, is_checked);
  std::ranges::copy(listing.flags, std::back_inserter(flags));
  const Words script = unit.files.contains("build") ? Words{"./build"} : Words{};
  Command result = command(unit.is_scripted ? script : unit.language->compile,
                           {{"sources", sources},
                            {"entry", {as_argument(unit.entry)}},
                            {"out", {output_folder}},
                            {"flags", flags}});
  std::ranges::copy(listing.environment, std::back_inserter(result.environment));
  return result;
}

Command Recipe::to_run(const fs::path& folder, const std::string& files, bool is_brief) const {
  const Words words = unit.is_scripted ? Words{"{files}/run"} : unit.language->run;
  if (std::ranges::count(words, "-cp") > 0 && std::ranges::count(folder.native(), ':') > 0) {
    throw Error(
        "{} cannot run from a folder with a colon in its path; set JUDGE_CACHE_DIR to another "
        "place",
        unit.language->name);
  }
  Command result = command(
      words, {{"files", {files}}, {"out", {folder / output_folder}}, {"entry", {unit.entry}}},
      is_brief);
  result.readable.push_back(folder);
  return result;
}

std::optional<Prebuilt> Recipe::wanted_prebuilt() const {
  if (unit.is_scripted) return std::nullopt;
  Prebuilt wanted{unit.language, &tools, is_checked};
  if (!unit.language->precompile.empty() && tools.accepts_flags) {
    wanted.headers = leading_headers(unit);
  }
  if (wanted.headers.empty() && unit.language->warm_up.empty()) return std::nullopt;
  return wanted;
}

}  // namespace judge
