// What each learning management system packs into the names in its bulk download.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace judge {

enum class Layout { plain, canvas, moodle, blackboard, brightspace };

std::string_view to_string(Layout layout);

struct LmsName {
  /// For Blackboard, the assignment's title and the user name, which the name alone cannot part.
  std::string id;
  std::string name;
  /// The student's own name for the file. Empty for a folder, and for a Blackboard receipt.
  std::string file;
  /// Sorts as the attempts do. Absent if the name has a time that cannot be read.
  std::optional<std::string> attempt = "";
  /// Canvas numbers files in the order of their upload.
  long long upload = 0;
  bool late = false;
};

/// Nothing if `entry`, a name at the top of a download, is not of that layout.
std::optional<LmsName> parse_lms_name(Layout layout, std::string_view entry);

/// What to call a page in a zip so that the system gives it to whoever handed in `entry`. Empty if
/// no name will do.
std::string return_name_for(Layout layout, const LmsName& entry);

/// An LmsName's `attempt` as seconds since 1970 on its own clock; nothing if it is no time.
std::optional<std::int64_t> time_of_attempt(std::string_view attempt);
/// The same for a time in words, such as "Wednesday, 4 March 2026, 9:07 PM".
std::optional<std::int64_t> time_in_words(std::string_view text);

}  // namespace judge
