#include "problem/formats/assignment/due_date.hpp"

#include <re2/re2.h>

#include <chrono>

#include "base/text.hpp"

namespace judge::assignment {
namespace {

// Work handed in during the stated minute, or on the stated day, is on time.
std::int64_t last_second_in(const Yaml& node) {
  namespace chrono = std::chrono;
  int year = 0;
  unsigned month = 0;
  unsigned day = 0;
  std::string hour;
  std::string minute;
  std::string second;
  const bool fits =
      RE2::FullMatch(node.text(), R"((\d{4})-(\d\d?)-(\d\d?)(?:[ T]+(\d\d?):(\d\d)(?::(\d\d))?)?)",
                     &year, &month, &day, &hour, &minute, &second);
  const chrono::year_month_day date{chrono::year(year), chrono::month(month), chrono::day(day)};
  const chrono::hours hours(parse_integer(hour).value_or(23));
  const chrono::minutes minutes(parse_integer(minute).value_or(59));
  const chrono::seconds seconds(parse_integer(second).value_or(59));
  if (!fits || !date.ok() || hours.count() > 23 || minutes.count() > 59 || seconds.count() > 59) {
    node.fail("give the time as the download's clock shows it, in the form 2027-03-04 23:59");
  }
  return (chrono::sys_days(date) + hours + minutes + seconds).time_since_epoch().count();
}

double share_in(const Yaml& node) {
  const std::string_view text = node.text();
  const auto percent =
      text.ends_with('%') ? parse_number(trim(text.substr(0, text.size() - 1))) : std::nullopt;
  if (!percent || *percent < 0 || *percent > 100)
    node.fail("give a share of the mark from 0% to 100%, with its per cent sign");
  return *percent / 100;
}

}  // namespace

std::optional<DueDate> due_date_in(const Yaml& file) {
  const Yaml& late = file["late"];
  if (late && !file["due"])
    late.fail("`late` needs a deadline; add one such as due: 2027-03-04 23:59");
  if (!file["due"]) return std::nullopt;
  DueDate due_date{.last_second = last_second_in(file["due"])};
  if (!late) return due_date;
  if (late.is_map()) late.allow_only({"per_day", "at_most"});
  if (!late.is_map() || !late["per_day"])
    late.fail("say what a day costs, as in late: {per_day: 10%, at_most: 50%}");
  due_date.cost_per_day = share_in(late["per_day"]);
  if (late["at_most"]) due_date.most_cost = share_in(late["at_most"]);
  return due_date;
}

}  // namespace judge::assignment
