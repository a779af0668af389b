// Runs commands under limits and says what happened. docs/sandbox.md has the promises.
//
// Whatever a program does is an Outcome. A failure of the sandbox itself, or a command that cannot
// be started, throws Error. Any number of threads may run commands at once.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sandbox/run.hpp"

namespace judge {

enum class Tier { namespaces, landlock, none };

std::string_view to_string(Tier tier);
std::optional<Tier> tier_named(std::string_view name);

/// Two programs, each one's output being the other's input.
struct PairRequest {
  /// The one under test. Its `alone` and `cancel` apply to both.
  RunRequest subject;
  /// The one that steers. Once it ends other than with `driver_success`, the subject is killed.
  RunRequest driver;
  int driver_success = 0;
  /// Records the exchange, which slows it down.
  bool transcribe = false;
};

struct PairOutcome {
  Outcome subject;
  Outcome driver;
  /// The driver ended, or closed its output, without the subject's ending having any part in that.
  bool driver_ended_first = false;
  /// The exchange, or its end if it is long. Lines from the driver begin with '<', those from the
  /// subject with '>'.
  std::string transcript;
};

/// A run in a server that is started once and kept: see launcher/warm_server.hpp.
struct WarmRequest {
  /// Its command is the server's. All else is the case's.
  RunRequest run;
  std::vector<std::string> arguments;
  /// A server is used again only for the same identity, command and limits.
  std::string identity;
  /// Each case has a process of its own. Otherwise a case can leave things behind for the next.
  bool forks = false;
  /// Fills the scratch folder for the server's start.
  std::function<void(const Scratch&)> prepare_server;
  /// If there is one, the server is of no use once that is gone.
  std::optional<std::weak_ptr<const void>> owner;
};

class Sandbox {
 public:
  /// With no tier given, the best one that works is chosen on first use, and never `none`.
  explicit Sandbox(std::optional<Tier> tier = std::nullopt);
  ~Sandbox();

  /// Throws, saying why, if the tier asked for or every protected one is unavailable.
  Tier tier();
  /// False only for the tier `none`. Unlike tier(), this starts nothing.
  bool is_protected() const;
  /// Why each better tier was passed over.
  std::vector<std::string> why_not_better();

  /// Keeps a path from later runs even if it lies beneath a folder that they may read. What a
  /// Command lists as readable beneath it stays readable.
  void hide(const fs::path& path);

  Outcome run(const RunRequest& request);
  /// Nothing if the tier cannot keep a server, or the server does not start or vouch for the run.
  std::optional<Outcome> run(const WarmRequest& request);
  PairOutcome run(const PairRequest& request);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace judge
