// What a build depends on outside its own files, so that it is reused only while a fresh one would
// be the same.
//
// C compilers and linkers list the files that they read, but not those that they looked for in
// vain. A file that appears changes its folder, so the folders in which they looked count too.
// Without such lists, a build depends on all that it could have read.
#pragma once

#include <map>
#include <mutex>

#include "toolchain/installation.hpp"
#include "toolchain/unit.hpp"

namespace judge {

struct Compiled;

/// How a language's compiler is made to list its inputs, and where it looks for them. Empty if
/// the language has no such thing.
struct InputListing {
  Words flags;
  Words environment;
  std::vector<fs::path> header_folders;
  std::vector<fs::path> library_folders;
};

/// What a compiler listed, as rules for `make`.
struct ListedInputs {
  std::string headers;
  std::string libraries;
  /// It gave up for want of something, and so the lists may be incomplete.
  bool may_lack_a_file = false;
};

ListedInputs lists_left_in(const Scratch& scratch);
bool lists_headers_on_output(const Command& command);
bool reports_missing_file(std::string_view messages);

/// Any number of threads may use it.
class BuildInputs {
 public:
  BuildInputs(Cache& cache, FileStates& states) : cache_(cache), states_(states) {}

  const InputListing& listing(const Language& language, const Installation& tools);

  /// Nothing for a failure that is quicker repeated than tracked.
  std::optional<Inputs> of_build(const Unit& unit, const Installation& tools,
                                 const InputListing& listing, const Compiled& compiled);
  /// Of a precompiled header or an object.
  Inputs of_header(const InputListing& listing, const ListedInputs& listed);
  /// The names by which the listed library headers were found, and those that they tested for, each
  /// between two line ends. Empty if a macro hides one.
  std::string names_sought(const InputListing& listing, const ListedInputs& listed);

  /// Notes their state in the folder of a cache entry.
  void record(const Inputs& inputs, FileTime started, const fs::path& folder);
  Cache::IsCurrent are_unchanged();
  /// Covers what record() left there.
  static std::string digest_in(const fs::path& folder);

 private:
  /// The names that are tested with __has_include. Nothing if a macro hides one.
  using TestedNames = std::optional<std::set<std::string>>;

  Inputs of_headers(const InputListing& listing, std::string_view rules, TestedNames tested);
  const TestedNames& tested_in(const std::string& header);

  Cache& cache_;
  FileStates& states_;
  std::mutex mutex_;
  std::map<std::string, InputListing> listings_;
  std::map<std::string, TestedNames> tested_;
  /// By the digest of a record.
  std::map<std::string, bool> is_current_;
};

}  // namespace judge
