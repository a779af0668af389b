// What the teacher should know of the class as a whole before publishing its marks.
#pragma once

#include <string>
#include <vector>

#include "classroom/grade.hpp"

namespace judge {

/// A setting under which some of the class's failed tests would pass.
struct SettingEffect {
  std::size_t problem = 0;
  std::string setting;
  std::size_t tests = 0;
  /// The ids of those who would gain, and of those among them who fail nothing else.
  std::vector<std::string> students;
  std::vector<std::string> would_pass_all;
};

std::vector<SettingEffect> setting_effects_in(const Classroom& classroom);

/// Sentences on points by hand that are wanting, lateness that is not known, and those settings.
/// `out` is the way from the reader to the folder of marks.
std::vector<std::string> remarks_on(const Classroom& classroom, const fs::path& out = {});

/// The headings under which the student still needs points by hand.
std::vector<std::string> awaited_headings(const Classroom& classroom, const Student& student);

}  // namespace judge
