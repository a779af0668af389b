#include "problem/problem_around.hpp"

#include <fmt/format.h>

namespace judge {

std::string suggest_problem_around(const fs::path& folder) {
  for (fs::path above = fs::canonical(folder).parent_path(); above.has_relative_path();
       above = above.parent_path()) {
    if (std::error_code unreadable; !fs::exists(above / "problem.yaml", unreadable)) continue;
    return fmt::format("; did you mean the problem around it, \"{}\"?",
                       fs::proximate(above).native());
  }
  return {};
}

}  // namespace judge
