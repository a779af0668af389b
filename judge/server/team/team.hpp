// The pages of a contest's teams and visitors.
#pragma once

#include <map>

#include "server/web/site.hpp"

namespace judge::server {

std::vector<Route> team_routes();
/// Style sheets and scripts, by name.
std::map<std::string, std::string> team_assets();

}  // namespace judge::server
