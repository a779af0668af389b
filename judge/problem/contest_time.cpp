// Times and lengths of time, as the Contest API and people write them.
#include <re2/re2.h>

#include <ctime>

#include "base/text.hpp"
#include "problem/contest_rules.hpp"

namespace judge {
namespace {

int number_or_zero(const std::string& digits) {
  return static_cast<int>(parse_integer(digits).value_or(0));
}

ContestTime time_of_parts(const std::string& hours, const std::string& minutes,
                          const std::string& seconds = "", const std::string& fraction = "") {
  return std::chrono::hours(number_or_zero(hours)) + std::chrono::minutes(number_or_zero(minutes)) +
         std::chrono::seconds(number_or_zero(seconds)) +
         ContestTime(number_or_zero((fraction + "000").substr(0, 3)));
}

std::chrono::seconds local_offset_at(Instant instant) {
  const std::time_t seconds = std::chrono::system_clock::to_time_t(instant);
  std::tm local{};
  localtime_r(&seconds, &local);
  return std::chrono::seconds(local.tm_gmtoff);
}

/// When this machine's clock shows what a clock in UTC shows at `shown`.
std::optional<Instant> local_instant(Instant shown) {
  const auto before = local_offset_at(shown - std::chrono::days(1));
  const auto after = local_offset_at(shown + std::chrono::days(1));
  const bool fits_before = local_offset_at(shown - before) == before;
  const bool fits_after = local_offset_at(shown - after) == after;
  if (before != after && fits_before == fits_after) return std::nullopt;
  return shown - (fits_before ? before : after);
}

}  // namespace

std::optional<Instant> parse_instant(std::string_view text) {
  static const RE2 form(R"((?i)(\d{4})-(\d\d?)-(\d\d?)(?:T| +)([01]?\d|2[0-3]):([0-5]\d))"
                        R"((?::([0-5]\d)(?:\.(\d+))?)?)"
                        R"( *(Z|UTC|GMT|([+-])([01]?\d)(?::?([0-5]\d))?)?)");
  int year = 0;
  unsigned month = 0;
  unsigned day = 0;
  std::string hours, minutes, seconds, fraction, zone, sign, zone_hours, zone_minutes;
  if (!RE2::FullMatch(trim(text), form, &year, &month, &day, &hours, &minutes, &seconds, &fraction,
                      &zone, &sign, &zone_hours, &zone_minutes)) {
    return std::nullopt;
  }
  const auto date = std::chrono::year(year) / std::chrono::month(month) / std::chrono::day(day);
  if (!date.ok() || year < 1970 || year > 2199) return std::nullopt;
  const Instant shown =
      std::chrono::sys_days(date) + time_of_parts(hours, minutes, seconds, fraction);
  if (zone.empty()) return local_instant(shown);
  const ContestTime offset = time_of_parts(zone_hours, zone_minutes);
  return sign == "-" ? shown + offset : shown - offset;
}

std::optional<ContestTime> parse_contest_time(std::string_view text) {
  // With more digits, a sum with an Instant could overflow.
  static const RE2 form(R"(([+-]?)(\d{1,5}):([0-5]\d)(?::([0-5]\d)(?:\.(\d+))?)?)");
  std::string sign, hours, minutes, seconds, fraction;
  if (!RE2::FullMatch(trim(text), form, &sign, &hours, &minutes, &seconds, &fraction))
    return std::nullopt;
  const ContestTime time = time_of_parts(hours, minutes, seconds, fraction);
  return sign == "-" ? -time : time;
}

}  // namespace judge
