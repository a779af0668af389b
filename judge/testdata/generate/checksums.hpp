// The committed list of what generation makes, in the form that `sha256sum --check` reads.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "base/fd.hpp"

namespace judge {

/// Digests by the files' names beneath data/.
using Checksums = std::map<std::string, std::string>;

/// Nothing if the package has no list. A malformed line is an Error.
std::optional<Checksums> read_checksums(const fs::path& root);
/// Leaves the file alone if it already says the same.
void write_checksums(const fs::path& root, const Checksums& checksums);

}  // namespace judge
