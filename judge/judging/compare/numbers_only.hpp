// The comparison in which only numbers count. docs/comparing.md says what is read as one.
#pragma once

#include "judging/compare/scan.hpp"

namespace judge::comparing {

std::optional<Mismatch> find_number_mismatch(const fs::path& expected, const Fd& actual,
                                             const CompareOptions& options);

}  // namespace judge::comparing
