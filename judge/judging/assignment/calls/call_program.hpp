// What a compiled language needs in order to make one program of a submission and some calls.
#pragma once

#include <memory>

#include "judging/assignment/calls/call_text.hpp"
#include "judging/assignment/calls/compiler_errors.hpp"
#include "toolchain/unit.hpp"

namespace judge::calls {

using Calls = std::vector<const CallText*>;

class CallProgram {
 public:
  virtual ~CallProgram() = default;

  /// There may be several ways to put the files together, which are tried in turn.
  virtual int layouts() const = 0;
  virtual Driver driver_for(const Calls& calls, int layout) const = 0;
  /// One that is quicker to build than the first layout, and if it builds at all behaves the same.
  virtual std::optional<Driver> quick_driver_for(const Calls&) const { return std::nullopt; }
  /// What is wrong with a call, if that is plain without a compiler.
  virtual std::optional<std::string> fault_in(const CallText&) const { return std::nullopt; }
  /// Learns from a failed build. Returns whether the next driver may do better.
  virtual bool mend(std::string_view diagnostics) = 0;
  /// Whether a message that does not name the call is nevertheless about it.
  virtual bool concerns(const CompilerError& message, const CallText& call) const = 0;
};

/// `unit` is the submission as a library, and must outlive the result.
std::unique_ptr<CallProgram> c_program(const Unit& unit);
/// `owed_classes` are those that a student is to write, for which none of Java's may stand in.
std::unique_ptr<CallProgram> java_program(const Unit& unit, const Calls& calls,
                                          WordSet owed_classes);

}  // namespace judge::calls
