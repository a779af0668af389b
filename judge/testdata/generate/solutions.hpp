#pragma once

#include <map>
#include <mutex>

#include "base/error.hpp"
#include "judging/case_judge.hpp"
#include "testdata/plan/plan.hpp"

namespace judge {

/// The fault lies where generators.yaml names the solution, and not with a case.
class MissingSolution : public Error {
 public:
  using Error::Error;
};

/// Builds, once each, the programs that make answers. Any number of threads may ask at once.
class Solutions {
 public:
  /// Both must outlive this object.
  Solutions(CaseJudge& case_judge, Toolchain& toolchain);

  /// Throws Error if the settings lead to no solution, or it does not build.
  const Program& for_case(const InheritedSettings& settings);
  const std::string& name_for_case(const InheritedSettings& settings);
  /// Its source, unless there is reason to think that another solution made the earlier answers.
  std::optional<fs::path> source_if_earlier_author(const InheritedSettings& settings);

  /// For a case whose input is the same and whose answer has come out differently. Returns what to
  /// announce if another solution made the earlier answers. Throws Error if nothing says which of
  /// several solutions is meant.
  std::optional<std::string> explain_new_answer(const InheritedSettings& settings);
  /// The names for the ledger: of the solutions built so far, or else the earlier ones.
  std::vector<std::string> authors();

 private:
  struct Author {
    std::string name;
    fs::path location;
    Program program;
    /// It is one of several, and was chosen for its language or name alone.
    bool is_guess = false;
  };
  struct Slot {
    std::mutex mutex;
    std::optional<Author> author;
    std::exception_ptr failure;
  };

  const Author& author_for(const InheritedSettings& settings);
  Author build(const ProgramSource& source);
  Author build_named(const fs::path& path);
  Author build_any_accepted();

  CaseJudge& case_judge_;
  Toolchain& toolchain_;
  std::vector<std::string> earlier_authors_;
  std::mutex mutex_;
  std::map<std::optional<fs::path>, Slot> slots_;
};

}  // namespace judge
