// The compilers' runs from which the check of warnings gets their messages.
#pragma once

#include "judging/assignment/checks/check_context.hpp"
#include "toolchain/installation.hpp"

namespace judge {

struct CompilerMessages {
  std::string text;
  bool succeeded = false;
};

/// The student's pragmas and Makefile have no say in which warnings are given. Each function throws
/// Error if the compiler does not get to its end.
class WarningRuns {
 public:
  explicit WarningRuns(const CheckContext& context);

  /// The submission's sources, in any of the languages.
  CompilerMessages of_sources() const;
  /// The student's headers that none of the student's files includes, unless a build command
  /// decides what is compiled.
  CompilerMessages of_lone_headers() const;
  /// The other sources of a test's program that include the student's files. Most warnings about a
  /// template come only where it is used.
  CompilerMessages of_users_in(const Program& program) const;

 private:
  using Texts = std::map<std::string, std::string>;

  Words c_flags() const;
  Words c_command(const std::string& source, const Words& options) const;
  /// With `files` laid over it, and with no pragma that silences warnings in the student's files.
  Unit unit_with(const Texts& files) const;
  CompilerMessages run(Command command, const std::function<void(const Scratch&)>& lay_out) const;
  CompilerMessages run_each(const std::vector<Words>& commands, const Texts& files) const;
  CompilerMessages of_build_command() const;

  const CheckContext& context_;
  const OwnCode& code_;
  Installation tools_;
};

}  // namespace judge
