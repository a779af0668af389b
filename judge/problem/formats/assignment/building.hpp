// What an assignment says about taking and building a submission.
#pragma once

#include "problem/formats/assignment/test_files.hpp"
#include "problem/problem.hpp"

namespace judge::assignment {

/// The keys `submit`, `build` and `run`.
void read_building(const Yaml& file, const TestFiles& files, Assignment& assignment);

/// The stated language or, if calls or suites need one, that which the assignment's files are in.
std::optional<std::string> language_of(const Yaml& file, const Problem& problem);

}  // namespace judge::assignment
