// The students' pages as the zip that Moodle or Canvas takes back in bulk.
#pragma once

#include <string>
#include <vector>

#include "classroom/grade.hpp"

namespace judge {

struct FeedbackZipContents {
  std::vector<const Student*> included;
  /// Those who have a mark, but whose page the system could not be trusted to give to them.
  std::vector<const Student*> unreachable;
  /// Their pages would be taken for final.
  std::size_t without_mark = 0;
};

/// Empty for any other system's download.
FeedbackZipContents feedback_zip_contents(const Classroom& classroom);

/// Relative to the output folder.
std::string feedback_page_name(const Student& student);

/// Packs the pages, which must have been written. With none to pack, it writes nothing.
void write_feedback_zip(const Classroom& classroom, OutputFolder& out);

}  // namespace judge
