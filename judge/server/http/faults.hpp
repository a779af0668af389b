#pragma once

#include <functional>

namespace judge::http {

/// Runs `action`, and returns whether it ended without an exception. One that it throws is written
/// to standard error, since one request's fault must not end the server.
bool run_guarded(const std::function<void()>& action) noexcept;

}  // namespace judge::http
