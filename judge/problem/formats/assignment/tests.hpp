#pragma once

#include "problem/formats/assignment/test_files.hpp"
#include "problem/formats/plain/checking.hpp"

namespace judge::assignment {

/// The cases that the list `tests` of `file` describes. Points given by hand go into the problem's
/// assignment. `checking` is what the file says for all tests.
std::vector<TestCase> read_tests(const Yaml& file, const Checking& checking, TestFiles& files,
                                 Problem& problem);

}  // namespace judge::assignment
