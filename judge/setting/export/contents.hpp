#pragma once

#include <map>

#include "base/archive.hpp"
#include "base/temp_dir.hpp"
#include "base/yaml.hpp"
#include "problem/problem.hpp"

namespace judge {

/// The files of a package on its way into a zip, by their names from its root.
class PackageContents {
 public:
  PackageContents() = default;
  /// All of the package, with links resolved.
  explicit PackageContents(const Problem& problem);

  std::vector<std::string> warnings;

  /// These take a file or a folder, and do nothing if there is none.
  void drop(const std::string& name);
  void move(const std::string& from, const std::string& to);
  std::vector<std::string> files_in(const std::string& folder) const;

  void put_text(const std::string& name, std::string text);
  void put_file(const std::string& name, const fs::path& file);
  void put_script(const std::string& name, std::string text);
  /// Drops the CRs and byte-order mark that we overlook and another judge might not.
  void put_case_file(const std::string& name, const fs::path& file);
  std::string text_of(const std::string& name) const;

  /// They refer to files that live as long as this object.
  std::vector<ZipEntry> entries() const;

 private:
  std::map<std::string, ZipEntry> entries_;
  std::optional<TempDir> cleaned_;
  std::size_t cleaned_count_ = 0;
};

/// The lines under `limits:` that every version spells alike.
std::string copied_limits(const Problem& problem, const Yaml& limits);
/// Rounded up.
std::uint64_t in_mebibytes(Bytes size);

/// Makes `folder` the problem's one output validator or interactor, and drops any other.
void gather_validator(const Problem& problem, const std::string& folder, PackageContents& contents);
/// Writes .timelimit, and takes the lines with those keys out of DOMjudge's ini file.
void put_domjudge_time_limit(const Problem& problem,
                             std::initializer_list<std::string_view> ini_keys,
                             PackageContents& contents);
/// Whether a solver would be shown something that the problem keeps from them, if the case's real
/// input and answer were shown.
bool hides_its_files(const TestCase& test);

/// Replaces each Markdown statement in `folder` by one in TeX.
void convert_markdown_statements(const Problem& problem, const Yaml& metadata,
                                 const std::string& folder, PackageContents& contents);
/// The lines of a legacy problem.yaml that give its title, its owners and its kind of validator.
std::string legacy_description(const Problem& problem, const Yaml& metadata);
/// Statements and programs as the legacy format has them, without what it has no place for.
void convert_files_to_legacy(const Problem& problem, const Yaml& metadata,
                             PackageContents& contents);
void convert_to_domjudge(const Problem& problem, const Yaml& metadata, PackageContents& contents);
void convert_to_legacy(const Problem& problem, const Yaml& metadata, PackageContents& contents);
void convert_data_to_legacy(const Problem& problem, PackageContents& contents);
/// For a package that is in 2025-09 already: writes each setting that its cases inherit where the
/// format reads it.
void place_group_settings(const Problem& problem, PackageContents& contents);
void convert_to_current(const Problem& problem, const Yaml& metadata, PackageContents& contents);

}  // namespace judge
