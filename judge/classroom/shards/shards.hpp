// A job in parts, which travel as files in the output folder's shards/.
//
// Each file names its job by a digest of the problems, their limits and the students' programs.
// That digest holds no path or time, so it is the same on every machine.
#pragma once

#include <string_view>

#include "classroom/grade.hpp"

namespace judge {

constexpr std::size_t most_shards = 1000;

/// From "K/N"; throws Error for anything else.
Shard parse_shard(std::string_view text);

std::vector<fs::path> shard_files(const fs::path& out);

/// Writes the results of the request's shard, and returns the file.
fs::path save_shard(Engine& engine, const Classroom& classroom);

/// Takes every result from the shards' files. Throws Error if one is missing, damaged or of
/// another job.
void merge_shards(Engine& engine, Classroom& classroom);

}  // namespace judge
