#pragma once

#include "base/yaml.hpp"
#include "problem/assignment.hpp"

namespace judge::assignment {

/// From the keys `due` and `late`.
std::optional<DueDate> due_date_in(const Yaml& file);

}  // namespace judge::assignment
