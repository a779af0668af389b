// A graded class in each of its forms. docs/reports.md and docs/results-json.md describe them.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "classroom/grade.hpp"
#include "classroom/shards/slurm.hpp"
#include "render/terminal.hpp"

namespace judge {

/// Takes a long text piece by piece, so that it is never in memory whole.
using TextSink = std::function<void(std::string_view)>;

std::string grades_csv(const Classroom& classroom);
void write_results_json(const Classroom& classroom, const TextSink& sink);
void write_report_html(const Classroom& classroom, const TextSink& sink);
/// The same report in parts, for a server: what follows <body>, and the style and script to link.
void write_report_body(const Classroom& classroom, const TextSink& sink);
std::string class_report_style();
std::string class_report_script();
std::string summary_text(const Classroom& classroom, const Terminal& terminal);

/// Gradescope's results.json, for a class of one on one problem.
std::string gradescope_results(const Classroom& classroom);
/// What is printed once an autograder has been exported.
std::string autograder_text(const std::string& problem, const fs::path& file, bool as_json);

/// What is printed in place of the summary by --shard and by --slurm.
std::string shard_text(const Shard& shard, const fs::path& file, bool as_json);
std::string slurm_text(const SlurmJobs& jobs, bool as_json);

/// Keeps the last run's files if need be, writes all the new ones, and remembers the marks for the
/// next run's summary.
void write_class_files(const Classroom& classroom, Observer& observer);

/// For the teacher: why a mark is blank or short, and what intake did.
std::string note_on(const Classroom& classroom, const Student& student);

/// Over all the problems, in their own points; absent if one was not judged.
std::optional<double> test_points_of(const Student& student);
std::optional<double> test_maximum_of(const Classroom& classroom);

/// Those whom the gradebook and the submissions disagree on, as headings and printable lines.
using NamedList = std::pair<std::string, std::vector<std::string>>;
std::vector<NamedList> gradebook_lists(const Classroom& classroom);

}  // namespace judge
