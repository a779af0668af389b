// Turns source into a Program, by the language table, in the sandbox and through the cache.
//
// A source that does not build is a value. A missing compiler, a full disk or any other fault of
// the machine throws Error and is never cached. Any number of threads may build at once.
// A Toolchain looks at each header and library once, so later edits need a new Toolchain.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/cache.hpp"
#include "base/error.hpp"
#include "sandbox/sandbox.hpp"
#include "toolchain/language.hpp"

namespace judge {

struct OwnLibrary;
class WarmServers;
class WarmStart;

/// What an assignment says about building. See Assignment for the fields.
struct AssignmentRules {
  Words submit;
  Words flags;
  Words libraries;
  std::vector<fs::path> jars;
  std::optional<std::string> build_command;
  std::optional<std::string> run_command;
  /// Some of its tests are calls or suites, for which a submission needs no main function.
  bool has_drivers = false;
  bool has_runs = true;
  /// A student's file that is just as it is in there holds no work.
  std::optional<fs::path> starter;
  /// The classes of the Java files in `submit` that a test uses by name.
  Words tested_classes;
};

/// Code of ours or the teacher's that is built with a submission, and starts in place of it. The
/// submission's main functions are set aside, and a build command has no part.
struct Driver {
  /// By name. They replace the submission's files, and are built just as they are written.
  std::map<std::string, std::string> files;
  /// The file or the class to start from, in the languages that name one.
  std::string entry;
  /// If it is not the submission's: C++ around C, or another interpreter.
  std::optional<std::string> language;
  /// The submission's sources that the driver includes, and that are not compiled again.
  Words included_sources;
  /// As in AssignmentRules, and before those.
  Words flags;
  Words libraries;
  std::vector<fs::path> jars;
  /// A class in `jars` that uses them as tests typically do. It is run once, with nothing else on
  /// the class path, so that programs with those jars start sooner.
  std::string warm_up_entry;
};

struct BuildRequest {
  /// A file or a folder. It may itself be a link.
  fs::path source;
  /// Files, and folders' contents, laid over the source.
  std::vector<fs::path> companions;
  /// Folders laid over it by language code, with "default" for the other languages.
  std::map<std::string, fs::path> includes;
  std::optional<std::string> language;
  std::optional<std::string> entry_point;
  /// Replacements for {{name}}, in `includes` always and in the source if it is the jury's.
  std::map<std::string, std::string> constants;
  /// Defined if it is in C or C++.
  Words macros;
  /// A program of the package's own may have `build` and `run` scripts, and links that leave its
  /// folder. A link in a contestant's never leaves it.
  bool is_jury = false;
  /// The user is working on it. As for the jury's, a lone file brings along the headers that it
  /// includes from its folder; and its list of library headers is worth precompiling.
  bool is_users_own = false;
  /// Where the user's own folder holds rival programs: the pattern of the file to take, and the
  /// name that the right one may bear.
  std::optional<std::string> main;
  std::string problem_name;
  /// A script is started from a copy in its working directory, as it would be in a shell, and so
  /// can import a case's files. Never for a validator, which could import a contestant's.
  bool starts_in_working_directory = false;
  /// With sanitizers and checked containers, where the language has them.
  bool is_checked = false;
  std::optional<AssignmentRules> assignment;
  std::optional<Driver> driver;
  /// It is only compiled, to see what the compiler says, and needs no place to start from. As with
  /// a driver, a build command has no part.
  bool is_library = false;
  /// A larger source, or one in another language than these, does not build.
  std::optional<Bytes> code_limit;
  std::vector<std::string> allowed_languages;
  Seconds time_limit{60};
  Bytes memory_limit = gib(2);
  std::stop_token cancel;
};

struct Program {
  std::string language;
  /// Covers its sources, flags and tools. A result that is remembered needs result_key().
  std::string key;
  /// Covers only its sources, and so outlasts a new judge or compiler, as generated data must.
  std::string source_key;
  /// Its sources and binaries.
  CacheEntry files;
  /// "{memory}" in the arguments stands for the memory limit in MiB; use command().
  Command pattern;
  /// Null if it always starts in a fresh process. It needs `pattern` to end in the script or class.
  std::shared_ptr<WarmStart> warm;
  /// Texts on standard error by which its runtime says that memory ran out.
  std::vector<std::string> out_of_memory_signs;
  /// Those of `files` that are sources or headers.
  std::vector<std::string> code_files;
  /// The sources that were compiled by themselves, although an #include line names them.
  std::vector<std::string> restored_sources;
  /// Those that it may expect in its working directory.
  std::vector<std::string> working_files;
  /// The compiled programs among those are linked to, and not copied.
  bool links_binaries = false;
  /// Digests of what it depends on outside its own files.
  std::function<std::string()> outside_state;

  /// Covers all that shapes its behaviour: `key`, the judge that built it, the headers and
  /// libraries that went into it, and those that it can import. The first call for a language
  /// looks at every one of the last.
  std::string result_key() const;
  /// Throws Error if one has gone from the cache.
  void copy_working_files(const Scratch& scratch) const;
  Command command(Bytes memory_limit, const std::vector<std::string>& arguments = {}) const;
};

struct Build {
  /// Absent if the source does not build.
  std::optional<Program> program;
  /// The compiler's messages, trimmed, or the reason why there is nothing to compile.
  std::string diagnostics;
};

class Toolchain {
 public:
  /// Unless it `starts_warm`, each compile has a process of its own.
  Toolchain(Sandbox& sandbox, Cache& cache, bool starts_warm = true);
  ~Toolchain();

  Build build(const BuildRequest& request);

  /// The Java sources of `driver`, which need only its jars, as a jar that is valid as long as this
  /// object. Throws Unbuildable with the compiler's messages.
  fs::path jar_of(const Driver& driver);

  /// Announces a batch, so that what speeds up several of its builds is made first where that
  /// pays. Returns at once: the first build that needs such a thing makes it.
  void expect(std::span<const BuildRequest> requests);

  /// Precompiles the headers, or with none runs the language's `warm_up`: see prebuilt.hpp.
  void make_prebuilt(const std::string& language, const std::vector<std::string>& headers,
                     bool is_checked, const Words& flags = {});
  /// Runs the language's `warm_up_jars`: see Driver::warm_up_entry.
  void warm_up_jars(const std::string& language, const std::vector<fs::path>& jars,
                    const std::string& entry);

  WarmServers& warm_servers();

  /// Throws Error if the user's own table is malformed.
  const LanguageTable& languages();
  /// See LanguageTable::prefer. Call it before any build.
  void prefer(std::string_view language);
  /// For the programs that it names, and no others. Call it while nothing is being built.
  void use_library(const OwnLibrary& library);
  /// The first line that its tool gives for a version. Throws MissingLanguage.
  std::string version_of(const Language& language);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace judge
