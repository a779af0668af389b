// Grading a class, in three steps: open_class, then judge_class or merge_shards, then mark_class.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "classroom/gradebook/gradebook.hpp"
#include "classroom/marks.hpp"
#include "classroom/output_folder.hpp"
#include "judging/engine.hpp"
#include "problem/problem.hpp"

namespace judge {

class Adjustments;

/// The `number`th of `count` parts of a job, from 1.
struct Shard {
  std::size_t number = 1;
  std::size_t count = 1;

  bool holds(std::size_t student) const { return student % count == number - 1; }
  /// "2-of-8".
  std::string name() const;
};

struct GradeRequest {
  std::vector<fs::path> problems;
  fs::path submissions;
  /// `submissions` is the folder of a single student's files.
  bool is_one_student = false;
  fs::path out;
  Marking marking;
  /// The pattern of the file to judge when there are rivals.
  std::optional<std::string> main;
  /// Patterns of the cases that feedback may show, besides those that the package releases.
  std::vector<std::string> released;
  std::optional<fs::path> gradebook;
  std::optional<std::string> column;
  std::optional<fs::path> sources;
  std::optional<Shard> shard;
  /// The ids of those to judge, if all others are to be kept from the last run.
  std::vector<std::string> only;
};

/// A mark that is not what the last run into the same folder gave.
struct MarkChange {
  std::size_t student = 0;
  bool is_new = false;
  std::optional<double> before;
};

/// How this run stands to the last one into the same folder.
struct EarlierRun {
  bool was_of_other_problems = false;
  /// How many of its students are not in this run.
  std::size_t absent = 0;
  /// Where its files are copied, if this run would change or drop one of its marks.
  std::optional<fs::path> kept_in;
};

/// Two students whose code for a problem is alike.
struct SimilarPair {
  std::size_t problem = 0;
  std::size_t a = 0;
  std::size_t b = 0;
  /// At most 1, which is for identical files.
  double score = 0;
};

struct Classroom {
  GradeRequest request;
  /// Holds the students' tidy files.
  std::shared_ptr<GradingWorkspace> workspace;
  std::vector<Problem> problems;
  Layout layout = Layout::plain;
  /// Those who are here only for their override come last.
  std::vector<Student> students;
  /// Absent for a class of one.
  std::shared_ptr<const Adjustments> adjustments;
  std::optional<Gradebook> unfilled_gradebook;
  /// Of the whole and of each problem. Absent where a score has no bound.
  std::optional<double> maximum;
  std::vector<std::optional<double>> maxima;
  /// What a problem's own point is worth in the mark.
  double scale = 1;

  std::optional<FilledGradebook> gradebook;
  EarlierRun earlier;
  std::vector<MarkChange> changes;
  std::vector<SimilarPair> similar;
  /// The teacher works in a browser, so advice names no option and no adjustments.csv.
  bool is_served = false;

  /// Sets `maximum`, `maxima` and `scale`. Throws Error if the problems cannot be marked.
  void settle_maxima();
  /// The problems' titles.
  std::string title() const;
  /// Whether some problem has points by hand or a deadline, so that a mark is more than its tests.
  bool has_more_than_tests() const;
  /// The name of a case or the like, after its problem's if there are several.
  std::string qualified_name(std::size_t problem, std::string_view name) const;
};

/// The options that give another run of this program the same marking, limits and sandbox.
std::vector<std::string> options_for(const Marking& marking, const Settings& settings);

/// For `request.gradebook`, which must be set.
GradebookRequest gradebook_request_of(const Classroom& classroom);

/// Opens the problems and takes the submissions in. All that can be refused is refused here.
Classroom open_class(Engine& engine, const GradeRequest& request);

/// Judges everyone in the request's shard, storing each result at once. A failure that concerns
/// one submission is its JE. Throws Error if a problem's own solution fails.
void judge_class(Engine& engine, Classroom& classroom);

/// Settles who is to blame for shared failures, gives the marks, fills the gradebook, and finds the
/// changes and the similar pairs.
void mark_class(Engine& engine, Classroom& classroom);

}  // namespace judge
