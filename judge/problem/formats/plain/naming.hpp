// What a file's name says about its part in a test. Letter case never matters.
#pragma once

#include <optional>
#include <string>

#include "base/fd.hpp"

namespace judge::plain {

enum class Role { input, answer };

struct TestFileName {
  Role role = Role::input;
  /// The same for an input and its answer.
  std::string key;
  /// The case's name: the file's, without what marks its role.
  fs::path label;
  /// An input that is taken for a test even with no answer beside it.
  bool stands_alone = true;
};

/// Nothing for an unrelated file. `name` is relative to the problem's folder.
std::optional<TestFileName> read_test_file_name(const fs::path& name);

/// Whether a folder of this name, in the problem's own, holds tests.
bool is_test_folder(const std::string& name);

/// Whether a case of this name is a sample, which solvers may see: "sample1" and "examples/2" are,
/// and "counterexample" and "secret/example" are not.
bool is_sample_name(std::string_view label);

/// Byte order without letter case, but with runs of digits compared as numbers.
bool numerically_less(std::string_view a, std::string_view b);

}  // namespace judge::plain
