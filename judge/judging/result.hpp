// What judging finds, as plain values. Texts are raw bytes from programs and files: whoever shows
// them escapes them.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/units.hpp"

namespace judge {

/// JE is the fault of the problem or the machine, never the contestant's.
enum class Verdict { AC, WA, TLE, MLE, OLE, RTE, CE, JE };

std::string_view to_string(Verdict verdict);
/// "Wrong answer" and so on.
std::string_view describe(Verdict verdict);
std::optional<Verdict> parse_verdict(std::string_view code);

/// A screenful of a file, with one place in it marked.
struct Excerpt {
  /// Whole lines, each cut to a bounded length, joined by newlines.
  std::string text;
  /// The number of the first of them, from 1.
  std::size_t first_line = 1;
  /// The bytes of `text` that differ. With a length of 0, something is missing there.
  std::optional<std::size_t> mark;
  std::size_t mark_length = 0;
  /// The file goes on after `text`.
  bool continues = false;
};

/// What a package's visualizer drew: an image, a text, or both.
struct Picture {
  std::string image;
  std::string media_type;
  /// Where the image lies in the cache.
  std::string file;
  /// For terminals, with colour codes.
  std::string text;
};

struct NamedExcerpt {
  std::string name;
  Excerpt content;
};

/// What a person needs in order to understand a failure.
struct Evidence {
  Excerpt input;
  Excerpt expected;
  Excerpt actual;
  std::string errors;
  std::string transcript;
  /// Judging leaves it out; see draw_failure().
  std::optional<Picture> picture;

  /// The rest is for an assignment's test. This is its call with the setup, or its command line.
  std::string invocation;
  /// What the working folder was given.
  std::vector<NamedExcerpt> files;
  /// What `expected` and `actual` are of: "output", "standard error", "value" or a file's name.
  /// Empty if nothing was compared.
  std::string compared;
  /// The output with the typed lines in it, as a terminal would have shown them.
  std::string dialogue;
  /// To be read from its top: an assertion, a traceback, or a compiler's or sanitizer's messages.
  std::string report;

  bool is_of_assignment() const { return !invocation.empty() || !report.empty(); }
};

struct CaseResult {
  std::string name;
  /// Absent when the program ran well but the case has no answer to hold it to.
  std::optional<Verdict> verdict;
  Seconds cpu{};
  Seconds wall{};
  Bytes peak_memory;
  /// Why it failed. It may give away the answer, or repeat what the program printed.
  std::string message;
  /// What the validator wrote for the solver to see.
  std::string team_message;
  /// What the validator awarded, as it gave it. Scoring decides what that is worth.
  std::optional<double> score;
  std::optional<double> score_multiplier;
  /// Present unless the case passed.
  std::optional<Evidence> evidence;
  /// What an assignment's test earned, unless it is a JE, and what it is worth.
  std::optional<double> points;
  std::optional<double> max_points;
  /// A setting under which it would have passed, such as "prompts: ignore". For the teacher.
  std::string would_pass_with;
  /// Taken from an earlier run, timing included.
  bool remembered = false;
  /// Its runtime had started beforehand, which its time leaves out.
  bool was_warm = false;

  bool passed() const { return verdict == Verdict::AC; }
  bool failed() const { return verdict && !passed(); }
};

struct GroupResult {
  std::string name;
  Verdict verdict = Verdict::AC;
  double score = 0;
  std::optional<double> max_score;
};

struct SubmissionResult {
  Verdict verdict = Verdict::AC;
  /// For scoring problems.
  std::optional<double> score;
  std::optional<double> max_score;
  std::string message;
  std::string language;
  std::string diagnostics;
  /// The cases that were judged, in the problem's order.
  std::vector<CaseResult> cases;
  std::vector<GroupResult> groups;
};

}  // namespace judge
