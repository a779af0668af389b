#include "server/api/formats.hpp"

#include <fmt/chrono.h>

#include <ctime>

namespace judge::server::api {

std::string absolute_time(Instant instant) {
  const auto whole = std::chrono::floor<std::chrono::seconds>(instant);
  const std::time_t seconds = std::chrono::system_clock::to_time_t(whole);
  std::tm local{};
  localtime_r(&seconds, &local);
  const long offset = std::abs(local.tm_gmtoff) / 60;
  return fmt::format("{:%FT%T}.{:03}{}{:02}:{:02}", local,
                     std::chrono::floor<ContestTime>(instant - whole).count(),
                     local.tm_gmtoff < 0 ? '-' : '+', offset / 60, offset % 60);
}

std::string relative_time(ContestTime time) {
  const std::chrono::hh_mm_ss parts(time);
  return fmt::format("{}{}:{:02}:{:02}.{:03}", parts.is_negative() ? "-" : "",
                     parts.hours().count(), parts.minutes().count(), parts.seconds().count(),
                     parts.subseconds().count());
}

Json time_or_null(std::optional<Instant> instant) {
  return instant ? Json(absolute_time(*instant)) : Json();
}

Json text_or_null(std::string_view text) { return text.empty() ? Json() : Json(text); }

Json absent() { return Json::value_t::discarded; }

std::string text_of(Json object) {
  for (auto property = object.begin(); object.is_object() && property != object.end();)
    property = property->is_discarded() ? object.erase(property) : std::next(property);
  std::string text = json_text(object);
  text.pop_back();
  return text;
}

http::Response json_response(Json object, unsigned status) {
  return {status, json_media_type, text_of(std::move(object)) + '\n'};
}

}  // namespace judge::server::api
