#include "toolchain/warm_servers.hpp"

#include <re2/re2.h>

#include "base/text.hpp"

namespace judge {
namespace {

constexpr const char* javac_server = "javac";

struct ServerFile {
  /// The value of `warm_server`, or javac_server.
  std::string_view server;
  std::string_view name;
  std::string_view text;
};

constexpr ServerFile server_files[] = {
    {
        "python",
        "warm_start.py",
#include "toolchain/embedded/warm_start.py.inc"
    },
    {
        "python",
        "warm_server.py",
#include "toolchain/embedded/warm_server.py.inc"
    },
    {
        "java",
        "WarmStart.java",
#include "toolchain/embedded/WarmStart.java.inc"
    },
    {
        "java",
        "WarmCase.java",
#include "toolchain/embedded/WarmCase.java.inc"
    },
    {
        "java",
        "WarmClassFile.java",
#include "toolchain/embedded/WarmClassFile.java.inc"
    },
    {
        "java",
        "WarmLibrary.java",
#include "toolchain/embedded/WarmLibrary.java.inc"
    },
    {
        "java",
        "WarmMain.java",
#include "toolchain/embedded/WarmMain.java.inc"
    },
    {
        "java",
        "WarmProgram.java",
#include "toolchain/embedded/WarmProgram.java.inc"
    },
    {
        "java",
        "WarmRules.java",
#include "toolchain/embedded/WarmRules.java.inc"
    },
    {
        "java",
        "WarmStreams.java",
#include "toolchain/embedded/WarmStreams.java.inc"
    },
    {
        javac_server,
        "CompileServer.java",
#include "toolchain/embedded/CompileServer.java.inc"
    },
};

Unit server_unit(const Language& language, const std::string& wanted) {
  Unit unit{.language = &language};
  for (const auto& [server, name, text] : server_files) {
    if (server != wanted) continue;
    unit.files[unit.sources.emplace_back(name)] = {std::string(text)};
  }
  if (unit.sources.empty()) {
    throw Error("the language {} has an unknown warm_server, \"{}\"; remove that key",
                language.code, wanted);
  }
  unit.entry = unit.sources.front();
  return unit;
}

}  // namespace

std::optional<fs::path> WarmServers::built(const Language& language, const std::string& name) {
  std::unique_lock lock(mutex_);
  Server& server = servers_[{language.code, name}];
  lock.unlock();
  const std::lock_guard building(server.building);
  if (!server.build) {
    Language own = language;
    if (name == javac_server) {
      // Its own build would wait for it, and so would the trial of the compiler after a failure.
      own.compile_server.clear();
      own.smoke_test.clear();
    } else if (!own.warm_compile.empty()) {
      own.compile = own.warm_compile;
    }
    try {
      server.build = build_(server_unit(own, name));
    } catch (const Unbuildable&) {
      server.build.emplace();
    }
  }
  const std::optional<Program>& program = server.build->program;
  return program ? std::optional(program->files.folder) : std::nullopt;
}

std::optional<fs::path> WarmServers::folder_of(const Language& language) {
  return built(language, language.warm_server);
}

std::optional<fs::path> WarmServers::compile_server_of(const Language& language) {
  return built(language, javac_server);
}

bool WarmServers::needs_fresh_start(const Language& language, std::string_view source) {
  if (language.fresh_if.empty()) return false;
  std::unique_lock lock(mutex_);
  auto& pattern = patterns_[language.code];
  if (!pattern) {
    RE2::Options options(RE2::Latin1);
    options.set_log_errors(false);
    pattern = std::make_shared<RE2>(join(language.fresh_if, "|"), options);
  }
  lock.unlock();
  if (!pattern->ok()) {
    throw Error("fresh_if of the language {} is no pattern: {}", language.code, pattern->error());
  }
  return RE2::PartialMatch(re2::StringPiece(source.data(), source.size()), *pattern);
}

void WarmServers::note_run(const std::string& identity, bool has_counted) {
  const std::lock_guard lock(mutex_);
  balances_[identity] += has_counted ? 1 : -1;
}

bool WarmServers::is_worth_using(const std::string& identity) {
  constexpr int most_losses = 3;
  const std::lock_guard lock(mutex_);
  return balances_[identity] > -most_losses;
}

}  // namespace judge
