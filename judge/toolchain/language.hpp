// The language table: the built-in entries with the user's own laid over them.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"
#include "base/fd.hpp"

namespace judge {

/// A command line whose words may hold placeholders.
using Words = std::vector<std::string>;

/// The source's language is known, but it is not in the table or its tools are not installed.
class MissingLanguage : public Error {
  using Error::Error;
};

/// What "{entry}" stands for.
enum class EntryKind { none, file, java_class, kotlin_class };

/// docs/language-keys.md describes the fields.
struct Language {
  std::string code;
  std::string name;
  /// The code under which a package knows it: "python3" for PyPy.
  std::string family;
  Words extensions;
  /// A word in a "#!" line that picks this language over another with the same extension.
  std::string shebang;
  EntryKind entry = EntryKind::none;
  bool utf8_only = false;
  bool checks_syntax_only = false;

  Words tool;
  /// Another language whose tools this one runs on.
  std::string needs;
  Words locate;
  Words version{"{tool}", "--version"};
  /// Each is the options that choose one linker, the best first.
  std::vector<Words> linkers;
  Words depends_on;
  Words readable;
  Words package_folders;

  Words environment;
  Words flags;
  Words flags_if_accepted;
  Words plain_flags;
  Words checked_flags;
  Words compile;
  Words precompile;
  Words warm_up;
  Words warm_options;
  Words run;
  Words options;
  Words full_options;
  Words brief_options;
  std::vector<std::string> out_of_memory;
  /// The key `trial`: a program that reads a number and prints the next.
  std::string smoke_test;

  std::vector<Words> listing_flags;
  Words listing_environment;
  Words header_folders;
  Words library_folders;
  Words list_packages;

  Words compile_server;
  Words warm_up_jars;
  std::string warm_server;
  bool warm_server_forks = false;
  Words warm_compile;
  Words warm_start;
  Words fresh_if;

  /// Covers all of the above.
  std::string digest;
};

/// judge/ in the XDG configuration folder.
fs::path user_configuration_folder();

class LanguageTable {
 public:
  /// $JUDGE_LANGUAGES, else languages.yaml in the user's configuration folder if it is there.
  static std::optional<fs::path> user_file();

  /// Throws Error, naming file and line, if the user's file is malformed.
  explicit LanguageTable(const std::optional<fs::path>& user_file);

  const std::vector<Language>& all() const { return languages_; }
  const Language* find(std::string_view code) const;
  /// Throws MissingLanguage if there is none.
  const Language& named(std::string_view code) const;
  /// Lets it take the files that suit several languages equally. Pointers into the table go stale.
  void prefer(std::string_view code);

 private:
  std::vector<Language> languages_;
};

}  // namespace judge
