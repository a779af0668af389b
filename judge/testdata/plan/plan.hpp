// What generators/generators.yaml asks data/ to hold, with names, numbers and seeds worked out.
// docs/generators.md describes the file. Planning runs nothing.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/fd.hpp"
#include "problem/problem.hpp"
#include "testdata/plan/call.hpp"
#include "testdata/plan/earlier_cases.hpp"

namespace judge {

class ShapeCalls;

/// A case's files are <name>.<kind>. Those of the first `inline_kinds` can be given as text.
constexpr std::array<std::string_view, 15> case_file_kinds = {
    "in",           "ans",  "out",          "interaction",   "yaml",
    "hint",         "desc", "in.statement", "ans.statement", "in.download",
    "ans.download", "png",  "jpg",          "svg",           "pdf"};
constexpr std::size_t inline_kinds = 11;

/// What a case is for, which the top folder that it lies in decides.
enum class CaseRole { judged, invalid_input, invalid_answer, invalid_output, valid_output, other };

/// What folders hand down to their cases.
struct InheritedSettings {
  /// From the package's root. Absent if left to the judge's choice; empty if switched off.
  std::optional<fs::path> solution;
  /// "file:line" of the key that names it, if one does.
  std::string solution_where;
  std::string salt;
  /// Attempts in all, for a generator that fails.
  int attempts = 1;
};

/// One entry of the file. With a count it stands for several cases.
struct CaseRule {
  /// "file:line".
  std::string where;
  InheritedSettings settings;
  /// With constants replaced, and {count} not yet.
  std::optional<std::string> command;
  /// From the package's root, without the kind.
  std::optional<fs::path> copy;
  /// By kind of file: its content, the kind that it is a link to, the patterns that it should hold.
  std::map<std::string, std::string> texts;
  std::map<std::string, std::string> links;
  std::multimap<std::string, std::string> patterns;
  /// Older files list, with an empty entry, a case that is kept in data/ by hand.
  bool is_manual = false;
};

struct PlannedCase {
  /// Such as "secret/03-rand-1".
  std::string name;
  CaseRole role = CaseRole::judged;
  std::shared_ptr<const CaseRule> rule;
  std::optional<GeneratorCall> call;
  std::uint32_t seed = 0;
  /// For an included case or a wanted duplicate, the earlier case to whose files its own are links.
  std::optional<std::size_t> original;
  /// In place of those that its folders would give it.
  std::optional<TestCase> settings;
  /// What an earlier run called it, if anything.
  std::string earlier;

  /// Such a case may well repeat another, and the setter could do nothing about it.
  bool is_of_suite() const { return call && call->is_of_suite; }
};

/// What planning takes from earlier runs.
struct PlanHistory {
  EarlierCases cases;
  /// The names of a suite's cases, given the earlier ones and those that this judge would make.
  /// It clears the earlier ones if they no longer count.
  std::function<std::vector<std::string>(const GeneratorCall&, SuiteMembers&,
                                         std::vector<std::string>)>
      members;
};

struct GenerationPlan {
  static constexpr std::size_t case_limit = 100'000;

  /// In the order in which they are numbered.
  std::vector<PlannedCase> cases;
  /// The content of each test_group.yaml, by its path beneath data/.
  std::map<std::string, std::string> group_files;
  /// The files of each program under `generators:`, from the package's root, entry point first.
  std::map<std::string, std::vector<fs::path>> programs;
  /// Generators that a loader has found, by the names that the calls use.
  std::map<std::string, ProgramSource> sources;
  /// The earlier cases that some entry stands for, under whatever name.
  std::set<std::string> earlier_cases;
  /// A message for each key that is like no known one. A near miss is an Error instead.
  std::vector<std::string> unknown_keys;
  std::vector<std::string> warnings;
};

/// Where the package at `root` keeps its generators.yaml, if it has one.
fs::path generators_file(const fs::path& root);

/// `name` stands for the file in messages. Throws Error, with file and line, for a fault.
/// `shape` is null if the package has no input shape.
GenerationPlan plan_generation(std::string_view yaml, const std::string& name,
                               const std::map<std::string, std::string>& constants,
                               ShapeCalls* shape = nullptr, const PlanHistory& history = {});

}  // namespace judge
