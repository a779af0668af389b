// An autograder for Gradescope: the problem, this program, and the two scripts that run it.
#pragma once

#include "classroom/gradescope/container.hpp"
#include "classroom/marks.hpp"
#include "judging/engine.hpp"

namespace judge {

/// The settings' limits and sandbox tier go into the autograder too. The observer is warned if the
/// problem's worst case does not fit the container. Returns the problem's name.
std::string export_autograder(Engine& engine, const fs::path& location, const fs::path& file,
                              const Marking& marking, const Container& container);

}  // namespace judge
