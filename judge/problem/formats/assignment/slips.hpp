// Slips that leave the file valid, but would make a test mean something else than it says.
#pragma once

#include "problem/formats/assignment/test_files.hpp"

namespace judge::assignment {

/// Throws Error if YAML took the end of a text in `node` for a comment, as in "Order #7".
/// `lines` are those of the file.
void refuse_cut_texts(const Yaml& node, std::span<const std::string_view> lines);

/// Makes each of `given` available also under the path by which the test names it, as in
/// "tests/a.txt". Throws Error if the test names a file of the assignment that it is not given.
void complete_given_files(const Yaml& entry, const fs::path& root, GivenFiles& given);

}  // namespace judge::assignment
