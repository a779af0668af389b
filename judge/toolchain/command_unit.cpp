#include "toolchain/command_unit.hpp"

#include <algorithm>

#include "base/files.hpp"
#include "base/text.hpp"
#include "toolchain/detect.hpp"
#include "toolchain/project/arrange.hpp"
#include "toolchain/project/file_names.hpp"
#include "toolchain/project/outline.hpp"
#include "toolchain/run_command.hpp"

namespace judge {
namespace {

// Scripts beside compiled sources are there to build or test them.
const Language& language_for_command(const SourceFiles& files, const BuildRequest& request,
                                     const LanguageTable& table) {
  if (request.language) return table.named(*request.language);
  for (const char* code : {"cpp", "c", "java"}) {
    const Language& language = table.named(code);
    const auto is_in_it = [&](const auto& file) {
      return extension_in(language, file.first) == fs::path(file.first).extension();
    };
    if (std::ranges::any_of(files, is_in_it)) return language;
  }
  try {
    return detect_language(files, request, table);
  } catch (const Error&) {
    return table.named("c");
  }
}

void name_makefiles(SourceFiles& files) {
  for (auto it = files.begin(); it != files.end();) {
    const auto file = it++;
    const fs::path name = file->first;
    const fs::path usual = name.parent_path() / "Makefile";
    if (name_matches(name, {"Makefile"}) && name.filename() != "makefile" &&
        !files.contains(usual)) {
      files[usual] = std::move(files.extract(file).mapped());
    }
  }
}

// Archives do not keep which files are executable, so the content decides.
void prepare_files(Unit& unit) {
  for (auto& [name, file] : unit.files) {
    const bool is_script = file.content.starts_with("#!") || name_matches(name, {"*.sh"});
    const bool is_source = extension_in(*unit.language, name) ||
                           (linkage_of(unit.language) == Linkage::c && name.ends_with(".c"));
    if (is_script || is_source || is_header(name) || is_read_by_make(name)) {
      clean_source_text(file.content);
    }
    if (is_source) unit.sources.push_back(name);
    file.executable = is_script || is_binary_program(file.content);
  }
}

std::set<std::string> needed_only_to_build(const Unit& unit, const WordSet& provided) {
  constexpr std::size_t largest_always_kept = kib(64).count;
  const std::string& run = unit.commands->run;
  std::string literals = run;
  for (const std::string& name : unit.sources) {
    for (const auto literal :
         scan_source(unit.files.at(name).content, syntax_of(unit.language)).literals) {
      literals.append("\n").append(literal);
    }
  }
  const WordSet words = identifiers_in(literals);
  const WordSet names = file_names_in(literals);
  std::set<std::string> unneeded;
  for (const auto& [name, file] : unit.files) {
    const fs::path path = name;
    if (run.find(name) != std::string::npos || file.executable) continue;
    const bool is_compiled = is_header(name) || is_read_by_make(name) ||
                             name_matches(name, {"*.c", "*.cc", "*.cpp", "*.cxx", "*.java"});
    const bool may_be_read =
        provided.contains(name) || extension_in(*unit.language, name) ||
        names.contains(path.filename().native()) || words.contains(path.begin()->native()) ||
        (!path.has_parent_path() && file.content.size() <= largest_always_kept);
    if (is_compiled || !may_be_read) unneeded.insert(name);
  }
  return unneeded;
}

}  // namespace

bool is_read_by_make(const fs::path& name) {
  return is_makefile(name) || name_matches(name, {"*.mk", "Makefile.*"});
}

std::string build_text_of(const Unit& unit) {
  std::string text = unit.commands->build;
  for (const auto& [name, file] : unit.files) {
    if (is_read_by_make(name)) text += "\n" + file.content;
  }
  return text;
}

Unit command_unit(SourceFiles files, const BuildRequest& request, const LanguageTable& table) {
  const AssignmentRules& rules = *request.assignment;
  Unit unit{.files = std::move(files),
            .commands = BuildCommands{*rules.build_command, rules.run_command.value_or("false")}};
  // A program that was compiled on another system would pass for up to date.
  if (const auto program = RunCommand(unit.commands->run).program()) {
    const auto stale = unit.files.find(program->lexically_normal());
    if (stale != unit.files.end() && !stale->second.content.starts_with("#!") &&
        !name_matches(*program, {"*.sh"})) {
      unit.files.erase(stale);
    }
  }
  WordSet provided;
  if (const auto folder = request.includes.find("default"); folder != request.includes.end()) {
    lay_over(unit.files, folder->second, request.constants);
    for (const auto& [name, location] : list_jurys_files(folder->second)) provided.insert(name);
  }
  name_makefiles(unit.files);
  unit.language = &language_for_command(unit.files, request, table);
  prepare_files(unit);
  if (linkage_of(unit.language) == Linkage::c) resolve_includes(unit, rules.submit);
  unit.additions = additions_for(request, *unit.language);
  unit.commands->build_only = needed_only_to_build(unit, provided);
  return unit;
}

}  // namespace judge
