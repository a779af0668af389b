// What answers each route. The address of most is /api/contests/CONTEST/TYPE/ID.
#pragma once

#include "server/api/collections.hpp"
#include "server/web/site.hpp"

namespace judge::server::api {

/// Throws Refusal if the address names another contest.
const ContestView& named_contest(const Visit& visit);

http::Response get_information(const Visit& visit);
http::Response get_contests(const Visit& visit);
http::Response get_contest(const Visit& visit);
http::Response get_access(const Visit& visit);
http::Response get_account(const Visit& visit);
http::Response get_state(const Visit& visit);
http::Response get_collection(const Visit& visit);
http::Response get_object(const Visit& visit);
http::Response get_files(const Visit& visit);
http::Response get_scoreboard(const Visit& visit);
http::Response get_event_feed(const Visit& visit);

http::Response post_submission(const Visit& visit);
http::Response post_clarification(const Visit& visit);
http::Response patch_contest(const Visit& visit);

http::Response save_event_feed(const Visit& visit);
http::Response save_scoreboard(const Visit& visit);
http::Response save_awards(const Visit& visit);
http::Response save_standings(const Visit& visit);

}  // namespace judge::server::api
