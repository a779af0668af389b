#include "judging/warm_start/bundle.hpp"

#include <re2/re2.h>

#include <sstream>

namespace judge::test {
namespace {

BundledStudent student_of(const std::string& heading) {
  static const RE2 form(R"(=== (\w+): (warm|any), ([A-Z ]+)(?:, (.+))?)");
  BundledStudent student;
  std::string start;
  if (!RE2::FullMatch(heading, form, &student.name, &start, &student.verdicts, &student.phrase))
    throw Error("this is not a student's heading: {}", heading);
  student.must_be_warm = start == "warm";
  return student;
}

// The first part has the files that come before any student.
std::vector<BundledStudent> parts_of(std::string_view folder, std::string_view name) {
  std::istringstream lines(
      read_file(source_root() / fmt::format("tests/judging/warm_start/{}/{}.txt", folder, name)));
  std::vector<BundledStudent> parts(1);
  std::string file;
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("=== ")) {
      parts.push_back(student_of(line));
      file = "main.py";
    } else if (line.starts_with("--- ")) {
      file = line.substr(4);
    } else if (!file.empty()) {
      parts.back().files[file] += line + '\n';
    }
  }
  return parts;
}

}  // namespace

Files bundled_assignment(std::string_view name) { return parts_of("assignments", name)[0].files; }

std::vector<BundledStudent> bundled_class(std::string_view name) {
  std::vector<BundledStudent> students = parts_of("classes", name);
  students.erase(students.begin());
  return students;
}

}  // namespace judge::test
