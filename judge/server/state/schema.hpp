// The database's tables, as the steps that made them. A file's version is the number of steps that
// it has been through. A released step is never changed: add another.
#pragma once

#include <span>
#include <string_view>

#include "server/state/database.hpp"

namespace judge::server {

std::span<const std::string_view> schema_steps();

/// Takes the steps that the file lacks, all or none, after copying it to FILE.version-N. Throws
/// Error for a file of another program or of a later release, which is left as it is.
void migrate(Connection& connection, const fs::path& file, std::span<const std::string_view> steps);

}  // namespace judge::server
