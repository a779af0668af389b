#include "testdata/generate/patterns.hpp"

// Unlike std::regex it does not recurse, so a long input cannot overflow the stack.
#include <boost/regex.hpp>
#include <mutex>

namespace judge {

std::optional<std::string> miss_of_pattern(const std::string& pattern, const Fd& file) {
  // A search needs the whole text in memory, so there is one at a time, and a limit.
  constexpr Bytes largest_searched = mib(32);
  if (file.size() > largest_searched) {
    return "is not looked for in a file larger than " + to_string(largest_searched);
  }
  static std::mutex one_at_a_time;
  const std::lock_guard lock(one_at_a_time);
  const std::string text = file.read(largest_searched);
  try {
    if (boost::regex_search(text.data(), text.data() + text.size(), boost::regex(pattern))) {
      return std::nullopt;
    }
  } catch (const std::runtime_error& error) {
    return std::string("cannot be looked for: ") + error.what();
  }
  return "is not found";
}

}  // namespace judge
