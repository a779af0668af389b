// The clock and the signs of news that every page of a contest has. contest.js keeps them current.
#pragma once

#include "server/web/site.hpp"

namespace judge::server {

/// The element #news. The visit must have a contest.
std::string news_html(const Visit& visit);

}  // namespace judge::server
