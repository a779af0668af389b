#include "classroom/output_overlap.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/files.hpp"
#include "classroom/output_folder.hpp"

namespace judge {

void require_outputs_apart_from_inputs(const GradeRequest& request) {
  const auto real = [](const fs::path& path) { return fs::weakly_canonical(fs::absolute(path)); };
  std::vector<fs::path> inputs = request.problems;
  inputs.push_back(request.submissions);
  if (request.gradebook) inputs.push_back(*request.gradebook);
  std::vector outputs{state_folder(request.out), shards_folder(request.out),
                      adjustments_file(request.out)};
  for (const char* name : class_file_names) outputs.push_back(request.out / name);
  if (request.sources) outputs.push_back(*request.sources);
  for (const fs::path& input : inputs) {
    // A bundled problem goes by its name alone.
    if (!fs::exists(input)) continue;
    const auto holds_input = [&](const fs::path& output) {
      return is_within(real(input), real(output));
    };
    if (real(input) == real(request.out) || std::ranges::any_of(outputs, holds_input)) {
      throw Error(
          "{}: is read by this command, and lies where it writes; move it, or give "
          "another folder to write to",
          input.native());
    }
  }
  // Whatever is in an output folder is not taken for a student's work.
  const auto is_among_students = [&](const fs::path& folder) {
    return is_within(real(folder), real(request.submissions));
  };
  if (is_among_students(request.out) && !list_folder(request.out).empty() &&
      !fs::exists(state_folder(request.out))) {
    throw Error("{}: is among the submissions and is not empty; give another --out",
                request.out.native());
  }
  if (request.sources && is_among_students(*request.sources) &&
      !is_within(real(*request.sources), real(request.out))) {
    throw Error("{}: is among the submissions; give another folder to --sources",
                request.sources->native());
  }
}

}  // namespace judge
