#include "toolchain/language.hpp"

#include <algorithm>
#include <map>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "base/yaml.hpp"

namespace judge {
namespace {

constexpr std::string_view built_in_languages =
#include "toolchain/embedded/languages.yaml.inc"
    ;

constexpr std::pair<std::string_view, std::string Language::*> language_texts[] = {
    {"name", &Language::name},   {"family", &Language::family},    {"shebang", &Language::shebang},
    {"needs", &Language::needs}, {"trial", &Language::smoke_test},
};

constexpr std::pair<std::string_view, Words Language::*> language_words[] = {
    {"extensions", &Language::extensions},
    {"tool", &Language::tool},
    {"locate", &Language::locate},
    {"version", &Language::version},
    {"depends_on", &Language::depends_on},
    {"readable", &Language::readable},
    {"package_folders", &Language::package_folders},
    {"environment", &Language::environment},
    {"compile", &Language::compile},
    {"flags", &Language::flags},
    {"flags_if_accepted", &Language::flags_if_accepted},
    {"plain_flags", &Language::plain_flags},
    {"checked_flags", &Language::checked_flags},
    {"precompile", &Language::precompile},
    {"warm_up", &Language::warm_up},
    {"warm_options", &Language::warm_options},
    {"run", &Language::run},
    {"options", &Language::options},
    {"full_options", &Language::full_options},
    {"brief_options", &Language::brief_options},
    {"listing_environment", &Language::listing_environment},
    {"header_folders", &Language::header_folders},
    {"library_folders", &Language::library_folders},
    {"list_packages", &Language::list_packages},
    {"compile_server", &Language::compile_server},
    {"warm_up_jars", &Language::warm_up_jars},
    {"warm_compile", &Language::warm_compile},
    {"warm_start", &Language::warm_start},
    {"fresh_if", &Language::fresh_if},
};

// An item that holds a line break is one word, such as a script. The others are split at spaces.
Words words_in(const Yaml& node) {
  Words words;
  for (const std::string& item : node.texts()) {
    const Words pieces = item.find('\n') == std::string::npos ? split_words(item) : Words{item};
    words.insert(words.end(), pieces.begin(), pieces.end());
  }
  return words;
}

// Each word is one choice, and so is each inner list.
std::vector<Words> choices_in(const Yaml& node) {
  std::vector<Words> choices;
  for (const Yaml& item : node.as_list()) {
    if (item.is_list()) {
      choices.push_back(words_in(item));
      continue;
    }
    for (const std::string& word : words_in(item)) choices.push_back(split_words(word));
  }
  return choices;
}

EntryKind entry_kind_in(const Yaml& node) {
  const std::map<std::string, EntryKind> kinds = {{"none", EntryKind::none},
                                                  {"file", EntryKind::file},
                                                  {"java_class", EntryKind::java_class},
                                                  {"kotlin_class", EntryKind::kotlin_class}};
  const auto kind = kinds.find(node.text());
  if (kind == kinds.end()) node.fail("entry must be none, file, java_class or kotlin_class");
  return kind->second;
}

void reject_unknown_language_keys(const Yaml& settings) {
  std::vector<std::string_view> known = {
      "like",    "entry",         "utf8_only",   "out_of_memory",    "checks_syntax_only",
      "linkers", "listing_flags", "warm_server", "warm_server_forks"};
  for (const auto& [key, field] : language_texts) known.push_back(key);
  for (const auto& [key, field] : language_words) known.push_back(key);
  const auto messages = settings.unknown_keys(known);
  if (!messages.empty()) throw Error("{}", messages.front());
}

// Setting PYTHONPATH must not undo the fixed hash seed.
void keep_other_variables(const Words& earlier, Words& variables) {
  for (const std::string& setting : earlier) {
    const std::string name = setting.substr(0, setting.find('=') + 1);
    const auto sets_it = [&](const std::string& later) { return later.starts_with(name); };
    if (std::ranges::none_of(variables, sets_it)) variables.push_back(setting);
  }
}

void apply_settings(const Yaml& settings, Language& language) {
  reject_unknown_language_keys(settings);
  for (const auto& [key, field] : language_texts) {
    if (settings[key]) language.*field = settings[key].text();
  }
  // These describe the command that is being replaced.
  if (settings.has("compile")) {
    language.compile_server.clear();
    language.checks_syntax_only = false;
  }
  // A server knows how one command starts a program.
  if (settings.has("run")) language.warm_server.clear();
  if (settings.has("warm_server"))
    language.warm_server = settings["warm_server"] ? settings["warm_server"].text() : "";
  if (const Yaml& given = settings["warm_server_forks"])
    language.warm_server_forks = given.boolean();
  const Words earlier_variables = language.environment;
  // The tools still need theirs, unless these come with the language that it now needs.
  const Words earlier_readable =
      settings["readable"] && !settings["needs"] ? language.readable : Words{};
  for (const auto& [key, field] : language_words) {
    if (settings.has(key)) language.*field = words_in(settings[key]);
  }
  keep_other_variables(earlier_variables, language.environment);
  std::ranges::copy(earlier_readable, std::back_inserter(language.readable));
  if (const Yaml& given = settings["checks_syntax_only"])
    language.checks_syntax_only = given.boolean();
  if (settings["entry"]) language.entry = entry_kind_in(settings["entry"]);
  if (settings["utf8_only"]) language.utf8_only = settings["utf8_only"].boolean();
  if (settings.has("linkers")) language.linkers = choices_in(settings["linkers"]);
  if (settings.has("listing_flags")) language.listing_flags = choices_in(settings["listing_flags"]);
  if (settings.has("out_of_memory")) language.out_of_memory = settings["out_of_memory"].texts();

  if (language.tool.empty()) settings.fail("a language needs `tool`, the program to find on PATH");
  if (language.run.empty()) settings.fail("a language needs `run`, the command that runs it");
  const auto has_dot = [](const std::string& extension) { return extension.starts_with('.'); };
  if (language.extensions.empty() || !std::ranges::all_of(language.extensions, has_dot)) {
    settings.fail("a language needs `extensions`, each with its dot, such as [.rb]");
  }
}

Words as_digest_fields(const std::vector<Words>& choices) {
  Words fields;
  for (const Words& words : choices)
    fields.push_back(join(words, "\n") + (words.size() > 1 ? "\n" : ""));
  return fields;
}

void set_digest(Language& language) {
  Key key("language 2");
  for (const auto& [name, field] : language_texts) key.add(name, language.*field);
  for (const auto& [name, field] : language_words) key.add_each(name, language.*field);
  key.add_each("linkers", as_digest_fields(language.linkers));
  key.add_each("out_of_memory", language.out_of_memory);
  key.add_each("listing_flags", as_digest_fields(language.listing_flags));
  key.add("server", language.warm_server).add("forks", language.warm_server_forks ? "yes" : "no");
  language.digest = key.add("syntax only", language.checks_syntax_only ? "yes" : "no").digest();
}

const Language& earlier_language(const std::vector<Language>& languages, const Yaml& code) {
  const auto found = std::ranges::find(languages, code.text(), &Language::code);
  if (found == languages.end()) code.fail("there is no language \"" + code.text() + "\" above");
  return *found;
}

void lay_over(std::vector<Language>& languages, const Yaml& table) {
  for (const auto& [code, settings] : table.entries()) {
    const auto existing = std::ranges::find(languages, code.text(), &Language::code);
    Language language;
    if (settings["like"]) {
      language = earlier_language(languages, settings["like"]);
    } else if (existing != languages.end()) {
      language = *existing;
    }
    if (language.code != code.text()) language.code = language.name = language.family = code.text();
    if (settings["needs"] && !earlier_language(languages, settings["needs"]).needs.empty()) {
      settings["needs"].fail("that language itself needs another");
    }
    apply_settings(settings, language);
    if (language.needs == language.code) settings.fail("a language cannot need itself");
    set_digest(language);
    (existing == languages.end() ? languages.emplace_back() : *existing) = std::move(language);
  }
}

}  // namespace

fs::path user_configuration_folder() {
  const std::string usual = environment("HOME").value_or("/") + "/.config";
  return fs::path(environment("XDG_CONFIG_HOME").value_or(usual)) / "judge";
}

std::optional<fs::path> LanguageTable::user_file() {
  if (const auto file = environment("JUDGE_LANGUAGES")) return *file;
  const fs::path file = user_configuration_folder() / "languages.yaml";
  return file_stamp(file).empty() ? std::nullopt : std::optional(file);
}

LanguageTable::LanguageTable(const std::optional<fs::path>& user_file) {
  // Parsing it takes as long as judging several cases.
  static const std::vector<Language> built_in = [] {
    std::vector<Language> languages;
    lay_over(languages, Yaml::parse(built_in_languages, "the built-in language table"));
    return languages;
  }();
  languages_ = built_in;
  if (user_file) lay_over(languages_, Yaml::load(*user_file));
}

const Language* LanguageTable::find(std::string_view code) const {
  const auto found = std::ranges::find(languages_, code, &Language::code);
  return found == languages_.end() ? nullptr : &*found;
}

const Language& LanguageTable::named(std::string_view code) const {
  if (const Language* language = find(code)) return *language;
  std::vector<std::string_view> codes;
  codes.reserve(languages_.size());
  for (const Language& language : languages_) codes.emplace_back(language.code);
  const std::string hint = did_you_mean(code, codes);
  throw MissingLanguage("the language \"{}\" is not set up{}", code,
                        hint.empty() ? "; add it to languages.yaml" : hint);
}

void LanguageTable::prefer(std::string_view code) {
  const auto preferred = languages_.begin() + (&named(code) - languages_.data());
  std::rotate(languages_.begin(), preferred, preferred + 1);
}

}  // namespace judge
