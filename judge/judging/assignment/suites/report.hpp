// What the judge and a suite's driver tell each other.
//
// The driver finds two files in the folder .suite, each of lines "key value". No file of a
// submission can lie there, since its names never begin with a dot.
//
//   setting  suite FILE, teacher FILE (each of the teacher's), asked FILE (each that students
//            write), class NAME (each at the top of a Java suite)
//   plan     secret TEXT, run ID (each test to run; with none, all), stopped ID (each in which an
//            earlier run ended). The driver deletes it before any of the submission's code runs.
//
// It writes records to standard error, which a program can neither read back nor overwrite. Their
// fields are separated by the byte 0x1f, and each ends with 0x1e and a newline:
//
//   SECRET KIND CPU_MICROSECONDS CLOCK_MICROSECONDS PEAK_KIB OUTPUT_BYTES, and then by KIND
//   setup  GROUP...        What follows is done for these tests, and is no one test's own work.
//   start  ID NAME TITLE   A test begins, or goes on after `setup`. NAME quotes no parameter.
//   end    ID STATUS [MESSAGE [TEXT [LINE [SOURCE VALUE SOURCE VALUE]]]]
//                          With no `start` before it, ID is a group whose set-up failed or was
//                          skipped. LINE is the suite's, and the rest are a comparison's two sides.
//   done                   The framework has ended its run.
//
// A group holds the test with its id, and those whose ids go on from it with "/". "" holds all.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/units.hpp"

namespace judge {

inline constexpr std::string_view suite_setting_file = ".suite/setting";
inline constexpr std::string_view suite_plan_file = ".suite/plan";

/// `late` is for a test that the framework gave up, by a time limit in the suite. `unbuilt`
/// is for one that met a syntax error in the submission.
enum class TestStatus { unfinished, passed, failed, error, late, skipped, unbuilt };

struct ReportedTest {
  std::string id;
  bool is_group = false;
  std::string name;
  std::string title;

  TestStatus status = TestStatus::unfinished;
  std::string message;
  std::string text;
  std::optional<long long> line;
  /// Absent unless a comparison failed, and it shows which of its sides was the expected one.
  std::optional<std::string> expected;
  std::string actual;

  /// What the whole process had used when the test began.
  Seconds cpu_before{};
  /// These two are its own, if it finished.
  Seconds cpu{};
  Seconds wall{};
  /// The whole process's, up to the end of the test.
  Bytes peak_memory;
  /// Where in standard output it began and ended.
  Bytes output_begin;
  Bytes output_end;
  /// The start and the end of what it wrote to standard error.
  std::string errors;
};

struct SuiteReport {
  /// In the order of the run. Only the last can be unfinished.
  std::vector<ReportedTest> tests;
  /// The groups that were being set up when the run ended, if it ended outside any test.
  std::vector<std::string> setting_up{""};
  /// What came on standard error after the last record, as in ReportedTest.
  std::string last_errors;
  bool is_done = false;
};

/// Whatever in `errors` is no well-formed record counts as the program's own text.
SuiteReport read_suite_report(std::string_view errors, std::string_view secret);

bool is_in_group(std::string_view id, std::string_view group);

}  // namespace judge
