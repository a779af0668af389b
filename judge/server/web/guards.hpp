// The checks that a request passes before its page is made. Each throws Refusal.
#pragma once

#include "server/web/site.hpp"

namespace judge::server {

/// There the cookie counts for nothing and a form needs no token: each request brings its password.
/// Only a contest has the API, since only its passwords are quick enough to check that often.
bool is_for_api(const Visit& visit);

/// Needs only the header: the host, the origin of a POST, and who is signed in, which it fills in.
void identify(Visit& visit, const Route& route);
/// Needs the body too: the form's token, and the table of access for what the pattern names, which
/// it fills in. What the visitor may not see is refused as if it did not exist.
void authorize(Visit& visit, const Route& route);

/// With the content policy and the like, unless it has its own.
http::Response protected_response(http::Response response);

/// All of the policy but script-src and style-src.
inline constexpr std::string_view content_policy =
    "default-src 'none'; base-uri 'none'; frame-ancestors 'none'; form-action 'self'; "
    "connect-src 'self'; img-src 'self' data:; font-src 'self'";

}  // namespace judge::server
