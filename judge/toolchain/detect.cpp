#include "toolchain/detect.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "toolchain/project/outline.hpp"

namespace judge {
namespace {

// The package format knows these. Such a source is not the contestant's mistake, but ours to add.
constexpr std::string_view extensions_without_entry =
    ".adb .a68 .apl .cob .cr .d .dart .ex .erl .forth .f90 .fs .ss .hs .jl .lisp .cl .lua .mod "
    ".nim .m .ml .odin .pas .dpr .php .pl .pm .rkt .rb .scala .sim .st .sno .swift .ts .vb .zig";

const Language* language_of_file(const fs::path& name, std::string_view text,
                                 const LanguageTable& table) {
  const auto first_line = text.starts_with("#!") ? text.substr(0, text.find('\n')) : "";
  const Language* best = nullptr;
  int best_fit = 0;
  for (const Language& language : table.all()) {
    const auto extension = extension_in(language, name);
    const bool is_named =
        !language.shebang.empty() && first_line.find(language.shebang) != std::string_view::npos;
    if (!extension && name.has_extension()) continue;
    const bool has_its_version = is_named && first_line.find(language.family) != first_line.npos;
    // Letter case decides between C and C++ alone, so an exact match only ranks higher.
    const int fit = (is_named ? 4 : 0) + (has_its_version ? 2 : 0) + (extension ? 1 : 0) +
                    (extension == name.extension() ? 1 : 0);
    if (fit > best_fit) std::tie(best, best_fit) = std::pair(&language, fit);
  }
  return best;
}

// An assignment's one language tells, or else the sources that it provides.
const Language& language_for_own_headers(const BuildRequest& request, const LanguageTable& table) {
  const Words& allowed = request.allowed_languages;
  const Language* only = allowed.size() == 1 ? table.find(allowed.front()) : nullptr;
  if (only != nullptr && linkage_of(only) == Linkage::c) return *only;
  const Language& cpp = table.named("cpp");
  const fs::path* provided = includes_for(cpp, request.includes);
  bool has_c = false;
  for (const auto& [name, location] : provided ? list_jurys_files(*provided) : Locations()) {
    if (extension_in(cpp, name)) return cpp;
    has_c = has_c || name.ends_with(".c");
  }
  return has_c ? table.named("c") : cpp;
}

[[noreturn]] void reject_unknown_files(const SourceFiles& files, const LanguageTable& table) {
  if (files.empty()) throw Unbuildable("there are no source files");
  const Words others = split_words(extensions_without_entry);
  for (const auto& [name, file] : files) {
    if (std::ranges::count(others, fs::path(name).extension().native()) == 0) continue;
    throw MissingLanguage("the language of {} is not set up; add it to languages.yaml", name);
  }
  Words known;
  for (const Language& language : table.all()) {
    if (std::ranges::count(known, language.extensions[0]) == 0) {
      known.push_back(language.extensions[0]);
    }
  }
  throw Unbuildable("{} is not a source file; the name of one ends in {}", files.begin()->first,
                    join(known, " "));
}

}  // namespace

std::optional<std::string> extension_in(const Language& language, const fs::path& name) {
  const std::string written = name.extension();
  for (const std::string& extension : {written, lowercase(written)}) {
    if (std::ranges::count(language.extensions, extension) > 0) return extension;
  }
  return std::nullopt;
}

const Language* language_of_headers(const std::map<std::string, fs::path>& includes,
                                    const LanguageTable& table) {
  for (const char* code : {"cpp", "c"}) {
    if (includes.contains(code)) return table.find(code);
  }
  return includes.contains("default") ? table.find("cpp") : nullptr;
}

const Language& detect_language(const SourceFiles& files, const BuildRequest& request,
                                const LanguageTable& table) {
  if (request.language) return table.named(*request.language);
  std::map<std::string, const Language*> found;
  std::map<std::string, const Language*> with_main;
  for (const auto& [name, file] : files) {
    const Language* language = language_of_file(name, file.content, table);
    if (language == nullptr) continue;
    found[language->family] = language;
    const std::string stem = lowercase(fs::path(name).stem().native());
    if (stem == "main" || stem == "__main__" || name == request.entry_point) {
      with_main[language->family] = language;
    }
  }
  const bool has_header =
      std::ranges::any_of(files, [](const auto& file) { return is_header(file.first); });
  if (found.empty() && has_header) {
    if (request.driver || request.is_library || request.assignment) {
      return language_for_own_headers(request, table);
    }
    if (const Language* language = language_of_headers(request.includes, table)) return *language;
  }
  // A C++ compiler takes the C files of a mixed project too.
  if (!request.is_jury && found.contains("cpp") && with_main.erase("c") > 0) {
    with_main["cpp"] = found["cpp"];
  }
  if (found.empty() && request.is_jury && !files.empty()) {
    throw MissingLanguage("the language of {} is not set up; add it to languages.yaml",
                          files.begin()->first);
  }
  if (found.empty()) reject_unknown_files(files, table);
  if (with_main.size() == 1) return *with_main.begin()->second;
  // A shell script beside other sources is there to build or test them.
  if (found.size() > 1) found.erase("bash");
  if (found.contains("cpp")) found.erase("c");
  if (found.size() == 1) return *found.begin()->second;
  Words names;
  names.reserve(found.size());
  for (const auto& [code, language] : found) names.push_back(language->name);
  throw Unbuildable("the files are in several languages ({}); keep one, or call its file main",
                    join(names, ", "));
}

}  // namespace judge
