#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sandbox/protocol.hpp"
#include "sandbox/sandbox.hpp"

namespace judge {

/// The judge's side of one launcher process, which does one run at a time.
class Connection {
 public:
  /// Starts a launcher and waits until it is ready. Throws, saying why, if the tier does not work.
  explicit Connection(Tier tier);
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection();

  /// Has the scratch folder prepared and starts the run.
  void start(const RunRequest& request, const std::vector<std::string>& hidden, const Fd& input,
             const Fd& output, Warmth warmth = Warmth::fresh,
             std::optional<int> shared_core = std::nullopt);
  /// These two may be called from any thread, and do nothing once the run has ended.
  void kill() const;
  void tell_when_asleep() const;
  /// Waits for the launcher's next word: the outcome, or nothing if it says "asleep".
  std::optional<Outcome> receive(const RunRequest& request);

  /// Readable when receive() would not wait.
  const Fd& channel() const { return channel_; }
  const Scratch& scratch() const { return *scratch_; }
  /// False while a run is under way, and after any failure.
  bool is_idle() const { return idle_; }
  /// What the latest run said about a warm server.
  const WarmReport& warm_report() const { return warm_report_; }
  /// Tells the launcher to end, without waiting for that.
  void hang_up() { channel_ = Fd(); }

 private:
  Message next_message();
  void blame_full_disk(const Outcome& outcome, const RunLimits& limits) const;

  Tier tier_;
  Fd channel_;
  int pid_ = 0;
  std::string scratch_path_;
  std::optional<Scratch> scratch_;
  bool idle_ = true;
  WarmReport warm_report_;
};

}  // namespace judge
