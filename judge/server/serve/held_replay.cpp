#include "server/serve/held_replay.hpp"

#include "server/contest/contest_store.hpp"
#include "server/queue/engines.hpp"
#include "server/replay/replay_setup.hpp"
#include "server/serve/contest_setup.hpp"
#include "server/state/accounts.hpp"

namespace judge::server {

HeldContest hold_replay(const Contest& contest, const fs::path& feed, const ContestVenue& venue) {
  HeldContest held{.setup = contest_setup_of(contest, venue.languages, load_contest(venue.database),
                                             venue.database)};
  const AccountId learner = replaying_learner(venue.database).value();
  for (const std::string& note : set_up_replay(held.setup, read_recording(feed), feed, learner))
    log_line(note);
  held.live = std::make_unique<LiveContest>(venue.database, venue.changes, held.setup);
  return held;
}

}  // namespace judge::server
