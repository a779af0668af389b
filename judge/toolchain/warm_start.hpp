// Runs a program in a runtime that has already started, as the language table describes.
#pragma once

#include <atomic>
#include <mutex>

#include "toolchain/toolchain.hpp"
#include "toolchain/unit.hpp"

namespace judge {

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

  /// Ask before each run. The first call looks at the program's sources, and builds the server.
  bool is_usable(Toolchain& toolchain, const Program& program);
  /// Does the run of `program` that `request` describes, whose command ends in `arguments`. Nothing
  /// comes back if it must be done in a fresh process. A server that does not fork serves one
  /// `audience` only.
  std::optional<Outcome> run(Sandbox& sandbox, const Program& program, const RunRequest& request,
                             const Words& arguments, std::string_view audience);
  /// Tell after each run.
  void note_run(Toolchain& toolchain, bool has_counted);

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
  std::atomic<bool> is_usable_ = false;
  Words words_;
  fs::path server_folder_;
  std::map<std::string, std::string> files_;
  std::string identity_;
};

}  // namespace judge
