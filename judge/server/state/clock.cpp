#include "server/state/clock.hpp"

#include <fmt/chrono.h>

#include <ctime>

namespace judge::server {

std::int64_t clock_time_of(std::chrono::system_clock::time_point instant) {
  const std::time_t seconds = std::chrono::system_clock::to_time_t(instant);
  std::tm local{};
  localtime_r(&seconds, &local);
  return seconds + local.tm_gmtoff;
}

std::string clock_text(std::int64_t clock_time) {
  std::tm shown{};
  gmtime_r(&clock_time, &shown);
  return fmt::format("{0:%a} {1} {0:%b %Y, %H:%M}", shown, shown.tm_mday);
}

std::string clock_text_with_zone(std::int64_t clock_time) {
  std::tm shown{};
  gmtime_r(&clock_time, &shown);
  shown.tm_isdst = -1;
  std::mktime(&shown);
  return clock_text(clock_time) + ' ' + shown.tm_zone;
}

std::string instant_text(std::chrono::system_clock::time_point instant) {
  return clock_text_with_zone(clock_time_of(instant));
}

}  // namespace judge::server
