#include "server/serve/language_probe.hpp"

#include <algorithm>
#include <set>

#include "base/files.hpp"
#include "base/hash.hpp"
#include "sandbox/host.hpp"

namespace judge::server {
namespace {

// It leaves the server ready within a second.
constexpr std::chrono::milliseconds patience_for_tools{700};

std::optional<fs::path> command_of(const Language& language) {
  for (const std::string& name : language.tool) {
    if (auto found = find_program(name)) return found;
  }
  return std::nullopt;
}

// Asking all would leave the doubtful ones no time. The system's own compilers work, and one that
// runs on another language, as Kotlin's does, takes seconds to answer.
bool is_worth_asking(const Language& language, const fs::path& command) {
  std::error_code unreadable;
  return language.needs.empty() && (!language.locate.empty() ||
                                    !fs::equivalent(command.parent_path(), "/usr/bin", unreadable));
}

// Remembers the answer under `key`. A fault of the machine leaves it as it was.
bool tool_works(std::unique_ptr<Engine> engine, const Language& language, const std::string& key,
                std::optional<bool> worked_before) try {
  bool works = true;
  try {
    engine->toolchain.version_of(language);
  } catch (const MissingLanguage&) {
    works = false;
  }
  if (works != worked_before) engine->cache.remember(key, works ? "yes" : "no");
  return works;
} catch (const std::runtime_error& failure) {
  log_line(failure.what());
  return worked_before.value_or(true);
}

}  // namespace

LanguageProbe::LanguageProbe(const Engines& engines)
    : deadline_(std::chrono::steady_clock::now() + patience_for_tools) {
  const LanguageTable table(LanguageTable::user_file());
  for (const Language& language : table.all()) {
    const std::optional<fs::path> command = command_of(language);
    if (!command) continue;
    Candidate& candidate = candidates_.emplace_back(Candidate{language});
    if (!is_worth_asking(language, *command)) continue;
    // A toolchain asks one tool at a time, so each has its own.
    std::unique_ptr<Engine> own = engines.fresh(silent_);
    const std::string key = Key("tool works 1")
                                .add("language", language.digest)
                                .add("command", command->native())
                                .digest();
    if (const auto answer = own->cache.recall(key)) candidate.worked_before = *answer == "yes";
    candidate.works = std::async(std::launch::async, tool_works, std::move(own), language, key,
                                 candidate.worked_before);
  }
}

std::vector<Language> LanguageProbe::usable_languages() {
  std::vector<Language> languages;
  std::set<std::string> codes;
  for (auto& [language, worked_before, works] : candidates_) {
    const bool has_answer = works.valid() && worked_before != true &&
                            works.wait_until(deadline_) == std::future_status::ready;
    if (has_answer ? works.get() : worked_before.value_or(true)) {
      languages.push_back(language);
      codes.insert(language.code);
    } else {
      log_line(language.name + " is not offered, as its command fails; `judge doctor` says why");
    }
  }
  std::erase_if(languages, [&](const Language& one) {
    return !one.needs.empty() && !codes.contains(one.needs);
  });
  return languages;
}

}  // namespace judge::server
