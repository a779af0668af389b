#include "toolchain/build_inputs.hpp"

#include <algorithm>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "toolchain/compile.hpp"

namespace judge {
namespace {

// In the scratch folder.
constexpr const char* header_list = ".headers.d";
constexpr const char* library_list = ".libraries.d";
// In a cache entry.
constexpr const char* inputs_file = ".inputs";

using Folders = std::set<fs::path>;
using Names = std::set<std::string>;

// Its own files have relative names, and its temporary ones are gone. The cache holds only
// precompiled headers, whose own inputs are listed too.
std::set<std::string> outside_files_among(const Words& names, const fs::path& cache) {
  std::set<std::string> files;
  for (const std::string& name : names) {
    std::error_code gone;
    if (name.starts_with('/') && !name.starts_with(cache.native() + '/') &&
        fs::is_regular_file(name, gone)) {
      files.insert(name);
    }
  }
  return files;
}

Words words_of_rules(std::string_view rules) {
  Words words(1);
  for (std::size_t at = 0; at < rules.size(); ++at) {
    const std::string_view two = rules.substr(at, 2);
    if (two == "\\ " || two == "\\#" || two == "\\:" || two == "$$") {
      words.back() += rules[++at];
    } else if (rules[at] != ' ' && rules[at] != '\n') {
      words.back() += rules[at];
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  }
  return words;
}

std::size_t count_of_rules(std::string_view rules) {
  return std::ranges::count_if(split(rules, '\n'), [](std::string_view line) {
    return !line.empty() && !line.starts_with(' ');
  });
}

// Not every linker escapes spaces, but each gives every file a line "FILE:" of its own.
Words linked_files_in(std::string_view rules) {
  Words files;
  for (const std::string_view line : split(rules, '\n')) {
    if (!line.ends_with(':')) continue;
    files.emplace_back(line.substr(0, line.size() - 1));
    files.push_back(words_of_rules(files.back()).front());
  }
  return files;
}

std::optional<Names> names_tested_in(std::string_view text) {
  // What the assembler reads is on no list.
  if (text.find(".incbin") != std::string_view::npos) return std::nullopt;
  constexpr std::string_view test = "__has_include";
  Names names;
  for (std::size_t at = 0; (at = text.find(test, at)) != std::string_view::npos;) {
    std::string_view rest = text.substr(at += test.size(), 1000);
    if (rest.starts_with("_next")) rest.remove_prefix(5);
    if (!trim(rest).starts_with('(')) continue;
    rest = trim(trim(rest).substr(1));
    if (!rest.starts_with('<') && !rest.starts_with('"')) return std::nullopt;
    names.emplace(rest.substr(1, rest.find_first_of(">\"", 1) - 1));
  }
  return names;
}

void add_tested(std::optional<Names>& all, const std::optional<Names>& more) {
  if (!more) all.reset();
  if (all) all->insert(more->begin(), more->end());
}

// The folder that would change if a file were put into base/below.
fs::path nearest_existing(fs::path base, const fs::path& below) {
  std::error_code absent;
  for (const fs::path& part : below) {
    if (!fs::is_directory(base / part, absent)) break;
    base /= part;
  }
  return base;
}

InputListing ask_for_listing(const Language& language, const Installation& tools) {
  InputListing listing;
  for (const Words& flags : language.listing_flags) {
    const Placeholders options = {{"options", expand(flags, {{"library_list", {"/dev/null"}}})}};
    if (ask_tools(language, tools, {"{tool}", "{linker}", "{options}", "-Wl,--version"}, options)
            .exit_code != 0) {
      continue;
    }
    listing.flags = flags;
    break;
  }
  const Placeholders values = {{"flags", flags_for(language, tools, false)}};
  listing.header_folders = ask_for_paths(language, tools, language.header_folders, values);
  listing.library_folders = ask_for_paths(language, tools, language.library_folders, values);
  return listing;
}

std::string listing_as_text(const InputListing& listing) {
  Words lines = {join(listing.flags, " ")};
  const auto add = [&](char kind, const std::vector<fs::path>& folders) {
    Folders distinct;
    for (const fs::path& folder : folders) {
      std::error_code unreachable;
      const fs::path real = fs::weakly_canonical(folder / "name", unreachable).parent_path();
      // A header is listed under the spelling by which it was found.
      distinct.insert(kind == 'h' || unreachable ? folder : real);
    }
    for (const fs::path& folder : distinct) lines.push_back(kind + folder.native());
  };
  add('h', listing.header_folders);
  add('l', listing.library_folders);
  return join(lines, "\n");
}

InputListing listing_from_text(std::string_view text) {
  const auto lines = split(text, '\n');
  InputListing listing{.flags = split_words(lines.front())};
  for (const std::string_view line : std::span(lines).subspan(1)) {
    (line[0] == 'h' ? listing.header_folders : listing.library_folders)
        .emplace_back(line.substr(1));
  }
  return listing;
}

Inputs all_beneath(const std::vector<fs::path>& paths) {
  const std::vector<fs::path> trees = outermost_of(paths);
  return {.trees = {trees.begin(), trees.end()}};
}

}  // namespace

ListedInputs lists_left_in(const Scratch& scratch) {
  const auto text_of = [&](const char* name) {
    const auto file = scratch.open(name);
    return file ? file->read(mib(64)) : "";
  };
  return {text_of(header_list), text_of(library_list)};
}

bool lists_headers_on_output(const Command& command) {
  return !std::ranges::search(command.arguments, Words{"-MF", "-"}).empty();
}

bool reports_missing_file(std::string_view messages) {
  return std::ranges::any_of(
      Words{"fatal error", "ld returned", "linker command failed"},
      [&](const std::string& sign) { return messages.find(sign) != messages.npos; });
}

const InputListing& BuildInputs::listing(const Language& language, const Installation& tools) {
  const std::lock_guard lock(mutex_);
  if (const auto known = listings_.find(language.code); known != listings_.end())
    return known->second;
  if (language.header_folders.empty()) return listings_[language.code];
  const std::string key = Key("listing 1").add("tools", tools.identity).digest();
  auto text = cache_.recall(key);
  if (!text) cache_.remember(key, text.emplace(listing_as_text(ask_for_listing(language, tools))));

  InputListing& found = listings_[language.code] = listing_from_text(*text);
  const Placeholders lists = {{"header_list", {scratch_mark + '/' + header_list}},
                              {"library_list", {library_list}}};
  found.flags = expand(found.flags, lists);
  if (!found.flags.empty()) found.environment = expand(language.listing_environment, lists);
  // The entry may give -I and -L elsewhere than in its flags.
  std::ranges::copy(tools.named_paths, std::back_inserter(found.header_folders));
  return found;
}

const BuildInputs::TestedNames& BuildInputs::tested_in(const std::string& header) {
  const std::lock_guard lock(mutex_);
  if (!tested_.contains(header)) tested_[header] = names_tested_in(Fd::open(header).read(mib(64)));
  return tested_.at(header);
}

// Any header's name may have been tried in any folder of the search path, and, in quotes, beside
// any other header.
Inputs BuildInputs::of_headers(const InputListing& listing, std::string_view rules,
                               TestedNames tested) {
  Inputs inputs{.paths = outside_files_among(words_of_rules(rules), cache_.folder())};
  Folders bases;
  for (const std::string& header : inputs.paths) {
    add_tested(tested, tested_in(header));
    bases.insert(fs::path(header).parent_path());
  }
  if (!tested) {
    inputs.trees = all_beneath(listing.header_folders).trees;
    return inputs;
  }
  Folders tried;
  for (const std::string& name : *tested) tried.insert(fs::path(name).parent_path());
  for (const fs::path& base : bases) {
    for (const fs::path& folder : listing.header_folders) {
      if (is_within(base, folder)) {
        tried.insert(base.lexically_normal().lexically_relative(folder.lexically_normal()));
      }
    }
  }
  tried.erase(".");
  bases.insert(listing.header_folders.begin(), listing.header_folders.end());
  for (const fs::path& base : bases) {
    inputs.paths.insert(base);
    for (const fs::path& below : tried) inputs.paths.insert(nearest_existing(base, below));
  }
  return inputs;
}

Inputs BuildInputs::of_header(const InputListing& listing, const ListedInputs& listed) {
  return of_headers(listing, listed.headers,
                    listed.headers.empty() ? std::nullopt : TestedNames(Names()));
}

std::string BuildInputs::names_sought(const InputListing& listing, const ListedInputs& listed) {
  TestedNames names = Names();
  for (const std::string& header :
       outside_files_among(words_of_rules(listed.headers), cache_.folder())) {
    add_tested(names, tested_in(header));
    if (!names) return {};
    bool is_on_path = false;
    for (const fs::path& folder : listing.header_folders) {
      if (!header.starts_with(folder.native() + '/')) continue;
      names->insert(header.substr(folder.native().size() + 1));
      is_on_path = true;
    }
    if (!is_on_path) names->insert(fs::path(header).filename());
  }
  return "\n" + join(Words(names->begin(), names->end()), "\n") + "\n";
}

std::optional<Inputs> BuildInputs::of_build(const Unit& unit, const Installation& tools,
                                            const InputListing& listing, const Compiled& compiled) {
  const ListedInputs& listed = compiled.listed;
  if (unit.commands) {
    Inputs inputs = all_beneath(listing.header_folders);
    inputs.paths.insert(listing.library_folders.begin(), listing.library_folders.end());
    inputs.paths.insert({"/usr/bin", "/usr/local/bin"});
    return inputs;
  }
  if (!unit.is_scripted && listing.header_folders.empty()) {
    return unit.language->checks_syntax_only ? Inputs() : all_beneath(tools.named_paths);
  }
  const bool has_headers = count_of_rules(listed.headers) >= unit.sources.size();
  const bool is_complete =
      compiled.succeeded
          ? has_headers && (unit.is_scripted || !listed.libraries.empty())
          : has_headers && !unit.is_scripted && !listed.may_lack_a_file && !compiled.was_stopped;
  if (!is_complete && !compiled.succeeded && !compiled.was_stopped) return std::nullopt;

  TestedNames tested = is_complete ? TestedNames(Names()) : std::nullopt;
  for (const auto& [name, file] : unit.files) add_tested(tested, names_tested_in(file.content));
  Inputs inputs = of_headers(listing, listed.headers, std::move(tested));
  inputs.paths.merge(outside_files_among(linked_files_in(listed.libraries), cache_.folder()));
  inputs.paths.insert(listing.library_folders.begin(), listing.library_folders.end());
  return inputs;
}

void BuildInputs::record(const Inputs& inputs, FileTime started, const fs::path& folder) {
  const std::string states = states_.record(inputs, started);
  write_file(folder / inputs_file, sha256(states) + states);
}

// Most programs of a class have the same inputs, which their digest shows without reading on.
Cache::IsCurrent BuildInputs::are_unchanged() {
  return [this](const fs::path& folder) {
    if (!fs::exists(folder / inputs_file)) return true;
    const std::string digest = digest_in(folder);
    const std::lock_guard lock(mutex_);
    if (!is_current_.contains(digest)) {
      is_current_[digest] =
          states_.is_current(read_file(folder / inputs_file).substr(digest.size()));
    }
    return is_current_.at(digest);
  };
}

std::string BuildInputs::digest_in(const fs::path& folder) {
  constexpr Bytes digest_length{64};
  return Fd::open(folder / inputs_file).read(digest_length);
}

}  // namespace judge
