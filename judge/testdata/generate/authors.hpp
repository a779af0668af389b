// Which solutions made a package's answers, so that a new one does not take over unannounced.
#pragma once

#include <string>
#include <vector>

#include "base/fd.hpp"

namespace judge {

/// The names that the ledger has, with the judge's own choice first. None if it does not say.
std::vector<std::string> read_authors(const fs::path& root);
/// The ledger's lines for them.
std::string author_lines(const std::vector<std::string>& names);

}  // namespace judge
