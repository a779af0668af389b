// The servers that the language table names, whose sources are in embedded/.
// sandbox/launcher/warm_server.hpp has their protocol.
#pragma once

#include <functional>
#include <map>
#include <mutex>

#include "toolchain/toolchain.hpp"
#include "toolchain/unit.hpp"

namespace re2 {
class RE2;
}

namespace judge {

/// Any number of threads may use it at once.
class WarmServers {
 public:
  explicit WarmServers(std::function<Build(const Unit&)> build) : build_(std::move(build)) {}

  /// Where the language's server is, built. Nothing if it does not build with this version of the
  /// language. Throws Error if there is none of that name.
  std::optional<fs::path> folder_of(const Language& language);
  /// The same for its `compile_server`.
  std::optional<fs::path> compile_server_of(const Language& language);
  /// Whether the language's `fresh_if` matches. Throws Error if that is no pattern.
  bool needs_fresh_start(const Language& language, std::string_view source);

  /// A suite that is too slow for its warm runs to count would be run twice for every submission.
  /// So a server that several share is used only while most of its runs count.
  void note_run(const std::string& identity, bool has_counted);
  bool is_worth_using(const std::string& identity);

 private:
  struct Server {
    std::mutex building;
    std::optional<Build> build;
  };

  std::optional<fs::path> built(const Language& language, const std::string& name);

  std::function<Build(const Unit&)> build_;
  std::mutex mutex_;
  /// By the language's code and the server's name.
  std::map<std::pair<std::string, std::string>, Server> servers_;
  std::map<std::string, std::shared_ptr<const re2::RE2>> patterns_;
  /// The runs that have counted, less those that have not.
  std::map<std::string, long long> balances_;
};

}  // namespace judge
