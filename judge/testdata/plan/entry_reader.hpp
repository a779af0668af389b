// Reads single entries of generators.yaml. plan.cpp walks the tree and names the cases.
#pragma once

#include "base/yaml.hpp"
#include "testdata/plan/plan.hpp"

namespace judge {

/// The values of `count`, each with what it adds to the case's name.
using CountValues = std::vector<std::pair<long long, std::string>>;

class EntryReader {
 public:
  /// `source` is the file's text. All must outlive the reader.
  EntryReader(std::string_view source, const std::map<std::string, std::string>& constants,
              std::vector<std::string>& unknown_keys);

  static bool is_case(const Yaml& entry);
  /// One value, 1, that adds nothing if the case has no count.
  static CountValues counts_of(const Yaml& entry);
  static InheritedSettings settings_of(const Yaml& entry, InheritedSettings inherited);
  /// A path that stays beneath generators/, as seen from the package's root.
  static fs::path generators_path(const Yaml& at, const std::string& path);

  CaseRule rule_of(const Yaml& entry, const InheritedSettings& inherited) const;
  void check_folder_keys(const Yaml& entry, bool is_root) const;
  /// A map as a YAML file of its own, in its author's layout where that can be kept.
  std::string file_text_of(const Yaml& map) const;

 private:
  void check_keys(const Yaml& entry, std::span<const std::string_view> known) const;
  void read_files(const Yaml& entry, CaseRule& rule) const;

  std::vector<std::string_view> lines_;
  const std::map<std::string, std::string>& constants_;
  std::vector<std::string>& unknown_keys_;
};

}  // namespace judge
