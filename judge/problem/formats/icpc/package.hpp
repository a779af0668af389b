// The loader of ICPC problem packages, in steps that each fill in one part of the Problem.
//
// Real packages mix the versions of the format, so a step goes by the files and keys that it finds,
// and asks for the declared version only where the same spelling has two meanings.
#pragma once

#include <span>

#include "base/yaml.hpp"
#include "problem/formats/detect.hpp"
#include "problem/problem.hpp"

namespace judge::icpc {

enum class Version { legacy, draft, current };

/// What problem.yaml and DOMjudge's files declare for the later steps.
struct Declared {
  Version version = Version::legacy;
  /// See FolderFormat::domjudge_flat.
  bool is_flat = false;
  /// The other folders of data/ are not looked at.
  bool has_only_samples = false;
  /// Absent if nothing says whether there is an output validator.
  std::optional<bool> has_validator;
  bool is_interactive = false;
  bool validator_gives_score = false;
  /// They come before each case's own.
  std::vector<std::string> validator_arguments;
  /// Group settings from the time before testdata.yaml.
  Yaml grading;
};

/// A folder under data/, or data/ itself.
struct DataFolder {
  /// Such as "secret/g1"; empty for data/.
  std::string name;
  /// Its test_group.yaml or testdata.yaml, and that file's path if there is one.
  Yaml settings;
  fs::path settings_file;
  /// Other folders and cases, in judging order.
  std::vector<TestGroup::Member> members;
};

/// `format` is what detect_format() says of the root.
Problem load(const fs::path& root, FolderFormat format);
/// Only what a statement shows, so the rest of the package may be missing or broken. The result
/// cannot be judged.
Problem load_outline(const fs::path& root);

/// The `name` that a loaded package gives itself in that language, if it gives several.
std::optional<std::string> translated_title(const Problem& problem, const std::string& language);

Declared read_metadata(Problem& problem, FolderFormat format);
void read_domjudge_files(Problem& problem, Declared& declared);
void find_statements(Problem& problem);
void find_programs(Problem& problem, const Declared& declared);
/// Returns the folders that hold the cases, data/ first.
std::vector<DataFolder> read_cases(Problem& problem, const Declared& declared);
/// Applies the text of a test_group.yaml or of a case's .yaml to `test`, and returns it parsed.
Yaml apply_case_settings(const Problem& problem, const Declared& declared, std::string_view text,
                         const fs::path& file, TestCase& test);
void read_groups(Problem& problem, const Declared& declared, std::span<const DataFolder> folders);
void read_submissions(Problem& problem, const Declared& declared);

/// `limits` of a problem.yaml, and the `time_limit` and `memory_limit` beside it.
void read_limits(Problem& problem, const Yaml& file);
/// Throws Error, naming the line, if the number is out of that range.
double number_between(const Yaml& node, double least, double most);
/// The values of `time_limit` and `memory_limit`.
Seconds time_limit_in(const Yaml& node);
Bytes memory_limit_in(const Yaml& node);
/// A list as it is, and one string split at white space.
std::vector<std::string> words_of(const Yaml& node);

}  // namespace judge::icpc
