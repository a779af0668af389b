// What an assignment and a driver add to the commands of the language table.
#pragma once

#include "toolchain/toolchain.hpp"

namespace judge {

struct Additions {
  /// For the compiler, after the table's.
  Words flags;
  /// For the linker, after the sources.
  Words linked;
  /// For the JVM that runs the program.
  Words run_options;
  /// A driver's come before the program's own classes, so that none of those stands in for a test
  /// framework's. The assignment's come after them.
  std::vector<fs::path> first_jars;
  std::vector<fs::path> last_jars;

  bool operator==(const Additions&) const = default;
  bool empty() const { return *this == Additions(); }

  /// The table's flags, less those that would defeat these additions, and then `flags`.
  Words after(Words table_flags) const;
  /// `own` with the jars around it.
  std::string class_path(const std::string& own) const;
  /// The jars, and the files and folders that the flags name.
  std::vector<fs::path> readable() const;
  /// Covers the jars by their content.
  std::string digest(Cache& cache) const;
};

/// Throws Error if a jar is missing.
Additions additions_for(const BuildRequest& request, const Language& language);

/// Whether a word of a C compiler's command line concerns only the linker.
bool is_for_linker(const std::string& flag);

/// Leaves out what a C compiler, or a C++ compiler, would refuse of flags meant for the other.
Words without_cpp_flags(Words flags);
Words without_c_standard(Words flags);
/// Those that warn go too, since many are for C alone.
Words without_c_flags(Words flags);

}  // namespace judge
