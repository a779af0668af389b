// Where the server listens.
#pragma once

#include "server/http/listener.hpp"
#include "server/serve_options.hpp"

namespace judge::server {

/// Throws Error if passwords would cross a network in plain without the host having said so.
http::Endpoint endpoint_of(const ServeOptions& options);

/// With `may_move`, any free port does if that one is taken.
std::unique_ptr<http::Listener> listen_at(http::Endpoint endpoint, bool may_move);

}  // namespace judge::server
