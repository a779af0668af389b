// A folder with an assignment.yaml, as a Problem. docs/assignments.md describes the file.
#pragma once

#include "base/yaml.hpp"
#include "problem/problem.hpp"

namespace judge {

constexpr const char* assignment_file = "assignment.yaml";

/// Throws Error if the file is there under a name that is only similar.
bool is_assignment(const fs::path& folder);

Yaml read_assignment_file(const fs::path& root);

/// `root` is canonical. Its tests lack what the model supplies: see consult_model().
Problem load_assignment(const fs::path& root);

/// Makes these the cases, whose points add up to the score. Throws Error if two have one name.
void set_tests(Problem& problem, std::vector<TestCase> cases);

/// The file and line that describe a test.
std::string where_is(const Problem& problem, const TestCase& test);

/// Where a handout, which has no solution, keeps the model's record of the test or the whole suite
/// of that name. Relative to the assignment's folder.
fs::path handout_record_of(const std::string& name);

}  // namespace judge
