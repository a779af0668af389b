#include "toolchain/unit.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "toolchain/command_unit.hpp"
#include "toolchain/detect.hpp"
#include "toolchain/driver.hpp"
#include "toolchain/entry_point.hpp"
#include "toolchain/included_sources.hpp"
#include "toolchain/library/headers.hpp"
#include "toolchain/library/modules.hpp"
#include "toolchain/project/arrange.hpp"
#include "toolchain/project/outline.hpp"
#include "toolchain/project/users_folder.hpp"
#include "toolchain/python_grader.hpp"

namespace judge {
namespace {

// Compilers go by the extension, in its usual letter case.
void normalize_extensions(SourceFiles& files, const Language& language) {
  const bool is_lone = files.size() == 1;
  SourceFiles renamed;
  for (auto it = files.begin(); it != files.end();) {
    const auto file = it++;
    fs::path name = file->first;
    const auto extension = extension_in(language, name);
    if (extension ? *extension == name.extension() : !is_lone || is_header(name)) continue;
    name.replace_extension(extension.value_or(language.extensions.front()));
    if (!files.contains(name)) renamed[name] = std::move(files.extract(file).mapped());
  }
  files.merge(renamed);
}

void respell_c_endings(SourceFiles& files) {
  for (auto it = files.begin(); it != files.end();) {
    const auto file = it++;
    const fs::path name = fs::path(file->first).replace_extension(".c");
    if (file->first.ends_with(".C") && !files.contains(name))
      files[name] = std::move(files.extract(file).mapped());
  }
}

void check_allowed(const Language& language, const std::vector<std::string>& allowed) {
  if (allowed.empty() || std::ranges::count(allowed, language.code) > 0 ||
      std::ranges::count(allowed, language.family) > 0) {
    return;
  }
  throw Unbuildable("this problem does not take {}; it takes {}", language.name,
                    join(allowed, ", "));
}

void prepare_scripts(SourceFiles& files) {
  for (auto& [name, file] : files) {
    if (name != "build" && name != "run" && !file.content.starts_with("#!")) continue;
    file.executable = true;
    if (is_binary_program(file.content)) continue;
    clean_source_text(file.content);
    if (!file.content.starts_with("#!")) file.content.insert(0, "#!/bin/sh\n");
  }
}

void list_and_clean_sources(Unit& unit, const Words& c_files) {
  for (auto& [name, file] : unit.files) {
    const bool is_source = extension_in(*unit.language, name) == fs::path(name).extension() ||
                           std::ranges::binary_search(c_files, name);
    if (is_source) unit.sources.push_back(name);
    if (is_source || is_header(name)) clean_source_text(file.content);
    if (is_source && unit.language->utf8_only && !declares_encoding(file.content)) {
      file.content = as_utf8(file.content);
    }
  }
}

void require_sources(const Unit& unit) {
  const auto is_a_header = [](const auto& file) { return is_header(file.first); };
  const bool has_headers = unit.purpose != Purpose::program &&
                           linkage_of(unit.language) == Linkage::c &&
                           std::ranges::any_of(unit.files, is_a_header);
  if (unit.sources.empty() && !has_headers) {
    throw Unbuildable("there is no {} source file", unit.language->name);
  }
}

// A C++ assignment may provide a library that is written in C.
void list_provided_c_sources(Unit& unit, const LanguageTable& table) {
  if (unit.language->family != "cpp") return;
  for (const auto& [name, file] : unit.files) {
    if (!name.ends_with(".c") || std::ranges::count(unit.sources, name) > 0) continue;
    unit.c_sources.push_back(name);
    unit.c_language = &table.named("c");
  }
}

// The C files that a contestant's C++ program is built with.
Words c_files_among(Words own_names, const Unit& unit, const BuildRequest& request) {
  if (request.is_jury || unit.language->family != "cpp") return {};
  std::erase_if(own_names, [](const std::string& name) { return !name.ends_with(".c"); });
  return own_names;
}

/// The library, if it serves the request, and where the program's own files came from.
struct LibraryUse {
  const OwnLibrary* library = nullptr;
  Locations locations;

  // A file may have been renamed for its compiler, or replaced by the problem's.
  Locations of(const Words& own_names, const BuildRequest& request) const {
    Locations own;
    for (const std::string& name : own_names) {
      if (const auto known = locations.find(name); known != locations.end()) {
        own.insert(*known);
      } else {
        own[name] = fs::is_directory(request.source) ? request.source / name : request.source;
      }
    }
    return own;
  }
};

// The library's headers join last, so that no near match among them stands in for a missing one.
void settle_includes(Unit& unit, const Words& own_names, const BuildRequest& request,
                     const LibraryUse& use) {
  SourceFiles headers;
  if (use.library != nullptr)
    headers = take_library_headers(unit, use.of(own_names, request), *use.library);
  if (!request.is_jury)
    resolve_includes(unit, request.assignment ? request.assignment->submit : Words());
  if (use.library == nullptr) return;
  unit.files.merge(headers);
  for (const std::string& macro : use.library->macros) unit.additions.flags.push_back("-D" + macro);
  unit.opens_with_standard_library = opens_with_standard_library_in_a_header(unit);
}

Unit unit_from(SourceFiles files, const BuildRequest& request, const LanguageTable& table,
               const LibraryUse& use) {
  if (request.assignment && request.assignment->build_command && !request.driver &&
      !request.is_library) {
    return command_unit(std::move(files), request, table);
  }
  Unit unit{.files = std::move(files)};
  unit.is_scripted = request.is_jury && !request.language &&
                     (unit.files.contains("build") || unit.files.contains("run"));
  if (unit.is_scripted) {
    unit.language = table.find("python3");
  } else {
    // Where only C is taken, LIST.C is not C++.
    if (request.assignment && request.allowed_languages == Words{"c"})
      respell_c_endings(unit.files);
    unit.language = &detect_language(unit.files, request, table);
    check_allowed(*unit.language, request.allowed_languages);
    normalize_extensions(unit.files, *unit.language);
    name_for_grader(unit, request);
  }
  Words own_names;
  own_names.reserve(unit.files.size());
  for (const auto& [name, file] : unit.files) own_names.push_back(name);
  for (const fs::path& companion : request.companions) {
    lay_over(unit.files, companion, request.constants);
  }
  if (unit.is_scripted) {
    prepare_scripts(unit.files);
    return unit;
  }
  if (const fs::path* folder = includes_for(*unit.language, request.includes)) {
    lay_over(unit.files, *folder, request.constants);
  }
  const Words c_files = c_files_among(own_names, unit, request);
  list_and_clean_sources(unit, c_files);
  if (request.is_library) unit.purpose = Purpose::library;
  if (request.driver) unit.purpose = Purpose::driven;
  require_sources(unit);
  if (!c_files.empty()) link_c_files_as_c(unit, c_files);
  if (request.assignment) list_provided_c_sources(unit, table);
  const bool is_java = linkage_of(unit.language) == Linkage::java;
  const std::string package =
      request.assignment && is_java ? leave_package(unit, own_names, request.driver) : "";
  if (request.driver) add_driver(unit, *request.driver, table);
  unit.additions = additions_for(request, *unit.language);
  // A package's own programs are built just as they are written, as other judges build them.
  const bool is_arranged = !request.is_jury;
  const Linkage linkage = linkage_of(unit.language);
  if (linkage == Linkage::c) settle_includes(unit, own_names, request, use);
  drop_included_sources(unit);
  if (!request.driver) {
    if (is_arranged && linkage == Linkage::c) keep_one_main(unit, own_names, request);
    settle_entry_point(unit, request, own_names);
    if (unit.entry.starts_with(package)) unit.entry.erase(0, package.size());
  }
  if (linkage == Linkage::python && unit.purpose != Purpose::library &&
      unit.files.contains(unit.entry)) {
    const bool has_parts = unit.sources.size() > 1;
    if (use.library != nullptr) add_library_modules(unit, use.of(own_names, request), *use.library);
    if (is_arranged && has_parts) start_within_packages(unit);
  }
  if (is_arranged) place_data_files(unit, own_names);
  return unit;
}

}  // namespace

Unit make_unit(const BuildRequest& request, const LanguageTable& table, const OwnLibrary* library) {
  if (library != nullptr && !library->serves(request)) library = nullptr;
  std::optional<FolderChoice> choice = choose_in_users_folder(request, table);
  if (!choice) {
    return unit_from(read_own_files(request), request, table,
                     {library, library != nullptr ? locate_own_files(request) : Locations()});
  }
  check_code_limit(choice->files, request);
  BuildRequest chosen = request;
  chosen.entry_point = choice->entry_point;
  return unit_from(std::move(choice->files), chosen, table,
                   {library, std::move(choice->locations)});
}

}  // namespace judge
