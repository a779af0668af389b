// The Contest API's types of value, as JSON.
#pragma once

#include <nlohmann/json.hpp>

#include "problem/contest_rules.hpp"
#include "render/json.hpp"
#include "server/http/message.hpp"

namespace judge::server::api {

/// "2027-04-10T10:00:00.000+02:00", in this machine's zone.
std::string absolute_time(Instant instant);
/// "-0:05:00.000".
std::string relative_time(ContestTime time);

Json time_or_null(std::optional<Instant> instant);
/// Null if it is empty.
Json text_or_null(std::string_view text);

/// The value of a property that may not be null, and that this object does not have. `access` lists
/// it, and text_of() leaves it out.
Json absent();
/// On one line, without its end.
std::string text_of(Json object);

inline constexpr const char* json_media_type = "application/json";
http::Response json_response(Json object, unsigned status = 200);

}  // namespace judge::server::api
