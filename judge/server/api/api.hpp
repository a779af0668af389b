// The ICPC Contest API under /api, and the jury's files of the same data. docs/api.md describes it.
#pragma once

#include "server/web/site.hpp"

namespace judge::server {

std::vector<Route> api_routes();

}  // namespace judge::server
