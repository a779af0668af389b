// What a test states about the streams, the exit code and the files of a run.
#pragma once

#include "problem/assignment.hpp"
#include "problem/formats/assignment/test_files.hpp"

namespace judge::assignment {

/// Nothing if `test` lacks the key.
std::optional<TextRule> text_rule_at(const Yaml& test, std::string_view key, TestFiles& files);

/// All of a RunTest but its way with prompts.
RunTest run_test_in(const Yaml& test, TestFiles& files);

}  // namespace judge::assignment
