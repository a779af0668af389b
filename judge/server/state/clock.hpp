// Deadlines name no zone, so they are held against the clock of the machine that serves. A clock
// time is what that clock shows, in seconds since 1970, as DueDate counts.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>

namespace judge::server {

std::int64_t clock_time_of(std::chrono::system_clock::time_point instant);
/// "Thu 4 Mar 2027, 23:59".
std::string clock_text(std::int64_t clock_time);
/// The same with the zone, such as "CET".
std::string clock_text_with_zone(std::int64_t clock_time);
/// The same for the clock time of an instant.
std::string instant_text(std::chrono::system_clock::time_point instant);

}  // namespace judge::server
