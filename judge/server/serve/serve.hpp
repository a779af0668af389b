#pragma once

#include "server/serve_options.hpp"

namespace judge::server {

/// Serves until the process is ended, which is safe at any moment. Throws Error if it cannot start.
void serve(const ServeOptions& options);

}  // namespace judge::server
