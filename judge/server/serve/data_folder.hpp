// The folder in which the server keeps its state.
#pragma once

#include "server/queue/open_problem.hpp"
#include "server/state/database.hpp"

namespace judge::server {

/// Makes it if it is missing. The lock lasts as long as the descriptor.
Fd claim_data_folder(const fs::path& data);

/// For whom `folder` is served. Throws Error if `data` holds the work of another kind of user.
Mode mode_for(const fs::path& folder, bool has_roster, const fs::path& data, Database& database);
/// The same for a replay, whose learner it adds.
Mode claim_for_replay(const fs::path& data, Database& database);

/// Only its owner can read it. Writes nothing if it has that content already.
void keep_private_file(const fs::path& file, std::string_view content);

}  // namespace judge::server
