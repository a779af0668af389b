#pragma once

#include "server/replay/recording.hpp"

namespace judge::server {

/// Makes `setup`, which has a folder's problems, that of a replay: with the recording's rules,
/// teams and labels, and with one more team for `learner`. Returns what the learner should be told.
/// Throws Error, naming `feed`, unless the two have the same problems.
std::vector<std::string> set_up_replay(ContestSetup& setup, Recording recording,
                                       const fs::path& feed, AccountId learner);

}  // namespace judge::server
