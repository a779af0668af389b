// What makes a problem the problem that it is, for the keys of all that is remembered about it.
// Every field counts unless it is named here as one that does not, and no file counts by its path.
#pragma once

#include <functional>
#include <string>

#include "base/cache.hpp"
#include "problem/problem.hpp"

namespace judge {

/// Stands for a file or a folder: the digest of its content, or a cheaper sign of change.
using FileIdentity = std::function<std::string(const fs::path&)>;

/// `cache` must outlive the result.
FileIdentity by_content(Cache& cache);

/// The whole problem.
std::string identity_of(const Problem& problem, const FileIdentity& files);

/// The part of it that bears on a built program's result on any one case, but for the time limit.
std::string identity_of_rules(const Problem& problem, const FileIdentity& files);
/// The part that bears on the result on this case alone.
std::string identity_of(const TestCase& test, const FileIdentity& files);

}  // namespace judge
