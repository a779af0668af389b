// The code that a student wrote, among all that is built with it.
#pragma once

#include <map>

#include "judging/case_judge.hpp"
#include "toolchain/unit.hpp"

namespace judge {

struct OwnCode {
  /// The submission with the provided files, and nothing of any test.
  Unit unit;
  /// The sources and the headers, by their names in the unit.
  std::map<std::string, std::string> own;
  std::map<std::string, std::string> provided;

  bool is_c_or_cpp() const;
  /// "list.c:12", with the name that the student gave the file.
  std::string place(const std::string& file, std::size_t number) const;
  /// The code on that line, trimmed and bounded.
  std::string line(const std::string& file, std::size_t number) const;
  /// The place and then the code.
  std::string quoted_line(const std::string& file, std::size_t number) const;
};

/// The submission is one that builds. Throws Error if it has too much code.
OwnCode own_code_of(Toolchain& toolchain, BuildRequest submission);

}  // namespace judge
