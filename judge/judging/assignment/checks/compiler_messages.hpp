// What compilers say of a student's lines, and the lines by which they are told not to.
#pragma once

#include "judging/assignment/checks/own_code.hpp"

namespace judge {

struct CompilerWarning {
  /// One of the student's own.
  std::string file;
  std::size_t line = 0;
  std::string text;
  /// Such as "-Wsign-compare" or "rawtypes". It may be empty.
  std::string option;

  bool operator==(const CompilerWarning&) const = default;
};

/// The warnings in `messages` that are about the student's own files, each once. They have the form
/// of GCC's, Clang's and javac's.
std::vector<CompilerWarning> own_warnings_in(std::string_view messages, const OwnCode& code);

/// C or C++ without the pragmas that silence warnings, and without the lines that would put them
/// down to another file. Lines keep their numbers. The macro `ignored_pragma` stands for _Pragma.
std::string without_silencing(std::string_view text);

constexpr std::string_view ignored_pragma = "judge_pragma";

}  // namespace judge
