// The jury's side of a contest: all that lies under /jury.
#pragma once

#include <map>

#include "server/web/site.hpp"

namespace judge::server {

std::vector<Route> jury_routes();
/// Style sheets and scripts, by name.
std::map<std::string, std::string> jury_assets();

}  // namespace judge::server
