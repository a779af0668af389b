// Runs a program in a runtime that has already started, as the language table describes. The
// servers are in embedded/, and sandbox/launcher/warm_server.hpp has their protocol.
#pragma once

#include <atomic>
#include <mutex>

#include "toolchain/toolchain.hpp"
#include "toolchain/unit.hpp"

namespace judge {

/// The source of the language's `warm_server`. Throws Error if there is none of that name.
Unit warm_server_unit(const Language& language);

/// One program's way of starting warm. Any number of threads may use it at once.
class WarmStart : public std::enable_shared_from_this<WarmStart> {
 public:
  /// Null unless the language has a server.
  static std::shared_ptr<WarmStart> of(const Unit& unit, const BuildRequest& request);
  WarmStart(const Unit& unit, const BuildRequest& request);

  /// Its server runs each case in a copy of itself, and so sees none of them.
  bool forks() const { return forks_; }
  /// Its server holds only a driver of ours and the tests, and so serves other submissions too.
  bool is_shared() const { return is_shared_; }

  /// Does the run of `program` that `request` describes, whose command ends in `arguments`. Nothing
  /// comes back if it must be done in a fresh process. The outcome is not yet known to count.
  /// A server that does not fork serves one `audience` only.
  std::optional<Outcome> run(Toolchain& toolchain, Sandbox& sandbox, const Program& program,
                             const RunRequest& request, const Words& arguments,
                             std::string_view audience);
  /// From now on run() does nothing.
  void give_up() { has_given_up_ = true; }
  bool has_given_up() const { return has_given_up_; }

 private:
  void prepare(Toolchain& toolchain, const Program& program);

  std::string language_;
  bool forks_;
  bool is_shared_ = false;
  /// Names of the program's files.
  Words read_by_server_;
  /// The sources that came with the driver but are not ours, and the submission's.
  Words tests_;
  Words submitted_;

  std::once_flag prepared_;
  std::atomic<bool> has_given_up_ = false;
  Words words_;
  fs::path server_folder_;
  std::map<std::string, std::string> files_;
  std::string identity_;
};

}  // namespace judge
