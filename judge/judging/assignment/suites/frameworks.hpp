// The table of test frameworks. Adding one takes a row there, and a driver in embedded/ that speaks
// the protocol of report.hpp.
#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "toolchain/toolchain.hpp"

namespace judge {

struct Framework {
  /// A pattern, in RE2's syntax, and what takes its place.
  struct Rewrite {
    std::string pattern;
    std::string replacement;
  };

  std::string name;
  /// Debian's, separated by spaces.
  std::string packages;
  /// The family of the language that its suites are written in.
  std::string language;
  /// A suite is this framework's if its name and its text match these, and no earlier row's.
  std::string file_pattern;
  std::string sign;

  /// By their names in the driver's folder.
  std::map<std::string, std::string_view> driver;
  /// A file or a class. With none, the driver is compiled once and linked to each submission.
  std::string entry;
  /// See Driver.
  std::string warm_up_entry;
  Words flags;
  Words libraries;
  /// Their names in Debian's folder of jars.
  Words jars;
  /// Made in the teacher's code, so that it uses the installed framework.
  std::vector<Rewrite> rewrites;
  /// The folders of its headers, in place of which a submission must not bring its own.
  Words header_folders;
  /// Likewise its classes, which one of the same name would hide where they are imported with "*".
  Words pinned_classes;

  /// Besides the jars, the files that show it to be installed.
  Words installed_files;
  /// A program in its language that succeeds if it is installed in some other way.
  std::string probe;
  /// The CPU time that a run may take before its first test, on top of that test's own limit.
  Seconds start_up{};

  std::vector<fs::path> jar_files() const;
  bool is_installed(Toolchain& toolchain, Sandbox& sandbox) const;
};

std::span<const Framework> frameworks();

/// Null if none fits.
const Framework* framework_of(const fs::path& suite, std::string_view text);

/// The family of the language that a suite with this name is written in.
std::string language_of_suite(const fs::path& suite);

}  // namespace judge
