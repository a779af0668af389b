#include "toolchain/build_plan.hpp"

#include <algorithm>

#include "toolchain/compile.hpp"
#include "toolchain/leading_headers.hpp"

namespace judge {

Command BuildPlan::command(const Words& words, Placeholders values, bool is_brief) const {
  const Language& language = *unit.language;
  Words options = language.options;
  std::ranges::copy(is_brief ? language.brief_options : language.full_options,
                    std::back_inserter(options));
  values["options"] = expand(options, {});
  values.try_emplace("flags", flags_for(language, tools, is_checked));
  values["warm"] = prebuilt_folder
                       ? expand(language.warm_options, {{"warm_folder", {*prebuilt_folder}}})
                       : Words{};
  Command result = command_for(language, tools, words, std::move(values));
  if (prebuilt_folder && std::ranges::count(words, "{warm}") > 0)
    result.readable.push_back(*prebuilt_folder);
  return result;
}

Command BuildPlan::to_compile(const InputListing& listing) const {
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

Command BuildPlan::to_run(const fs::path& folder, const std::string& files, bool is_brief) const {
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

std::optional<Prebuilt> BuildPlan::wanted_prebuilt() const {
  if (unit.is_scripted) return std::nullopt;
  Prebuilt wanted{unit.language, &tools, is_checked};
  if (!unit.language->precompile.empty() && tools.accepts_flags) {
    wanted.headers = leading_headers(unit);
  }
  if (wanted.headers.empty() && unit.language->warm_up.empty()) return std::nullopt;
  return wanted;
}

}  // namespace judge
