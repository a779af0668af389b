// Starting, moving the end, thawing and finalizing.
#include <fmt/chrono.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "server/jury/jury_pages.hpp"
#include "server/state/clock.hpp"

namespace judge::server::jury {
namespace {

bool has_field(const Visit& visit, std::string_view name) {
  return std::ranges::count(visit.request.fields, name, &http::Field::name) > 0;
}

// The field "at", which is now if it is empty. A confirmation has it as the stamp "to".
Instant typed_instant(const Visit& visit) {
  if (const std::optional<Instant> confirmed = stamp_in(visit, "to")) return *confirmed;
  const std::string_view text = trim(visit.request.field("at"));
  if (text.empty()) return visit.contest->now();
  if (const std::optional<Instant> instant = parse_instant(text)) return *instant;
  throw Refusal(
      400,
      "That is not a time such as 2027-04-10T10:00, or it is one that the clocks skip or repeat.");
}

std::chrono::minutes typed_minutes(const Visit& visit) {
  const std::optional<long long> count = parse_integer(trim(visit.request.field("minutes")));
  constexpr long long most = std::chrono::minutes(longest_contest).count();
  if (!count || *count < -most || *count > most)
    throw Refusal(400, "Give a whole number of minutes, such as 15 to add or -15 to take.");
  return std::chrono::minutes(*count);
}

// A form's field "from" is the time that its page showed. If that has been moved since, either the
// form has come twice, or somebody else was quicker.
bool is_carried_out(const Visit& visit, std::optional<Instant> present, bool is_as_asked) {
  const std::optional<Instant> from = stamp_in(visit, "from");
  if (!from || *from == present.value_or(Instant())) return false;
  if (is_as_asked) return true;
  throw Refusal(409,
                "Somebody has changed the contest's times since that page was shown, so nothing "
                "was done. Look at them, and try again.");
}

bool are_alike(std::optional<Instant> present, std::optional<Instant> wanted, Instant now) {
  return present && wanted ? std::max(*present, now) == std::max(*wanted, now) : present == wanted;
}

// A mistyped time must not start or end the contest, so forms that take one have the field "ask".
bool needs_confirmation(const Visit& visit, std::optional<Instant> wanted) {
  return has_field(visit, "ask") && wanted && *wanted <= visit.contest->now();
}

Json time_form_view(const Visit& visit, std::optional<Instant> present) {
  const Instant now = visit.contest->now();
  return {{"present", present ? instant_text(*present) : ""},
          {"now", instant_text(now)},
          {"from", stamp_of(present)},
          {"value", fmt::format("{:%FT%R}", fmt::gmtime(clock_time_of(present.value_or(now))))}};
}

}  // namespace

http::Response start_page(const Visit& visit) {
  static const HtmlTemplate page(
#include "server/jury/embedded/start.html.inc"
      , site_partials());
  const ContestTimes& times = visit.contest->schedule().times;
  if (!has_field(visit, "now"))
    return jury_page(visit, "The start", page, time_form_view(visit, times.start));
  return confirmation_page(
      visit, {.question = "Start the contest now?",
              .consequence = fmt::format("Teams will see the problems at once, which cannot be "
                                         "taken back. They will have {}.",
                                         contest_time_text(times.duration)),
              .button = "Start now",
              .from = stamp_of(times.start)});
}

http::Response set_start(const Visit& visit) {
  std::optional<Instant> wanted;
  if (!has_field(visit, "unschedule")) wanted = typed_instant(visit);
  if (needs_confirmation(visit, wanted)) return redirect("/jury/start?now=yes");
  const std::optional<Instant> present = visit.contest->schedule().times.start;
  if (!is_carried_out(visit, present, are_alike(present, wanted, visit.contest->now())))
    visit.site.contest->set_start(wanted);
  return redirect("/jury");
}

http::Response end_page(const Visit& visit) {
  static const HtmlTemplate page(
#include "server/jury/embedded/end.html.inc"
      , site_partials());
  const std::optional<Instant> end = visit.contest->schedule().end();
  if (const std::optional<Instant> wanted = stamp_in(visit, "to")) {
    return confirmation_page(
        visit, {.question = "Freeze the scoreboard now?",
                .consequence = fmt::format("An end on {} is so near that the freeze begins at "
                                           "once. Moving the end again does not take that back.",
                                           instant_text(*wanted)),
                .button = "Move the end",
                .from = stamp_of(end),
                .to = stamp_of(wanted)});
  }
  if (!has_field(visit, "now"))
    return jury_page(visit, "The end", page, time_form_view(visit, end));
  return confirmation_page(visit, {.question = "End the contest now?",
                                   .consequence = "Every team will be told that it is over, and "
                                                  "what they submit from then on is practice.",
                                   .button = "End now",
                                   .from = stamp_of(end)});
}

http::Response move_end(const Visit& visit) {
  const std::optional<Instant> present = visit.contest->schedule().end();
  if (!present) throw Refusal(409, "Set the start first.");
  const bool is_by_minutes = has_field(visit, "minutes");
  const Instant wanted = is_by_minutes ? *present + typed_minutes(visit) : typed_instant(visit);
  // The end is rounded up to a millisecond, so "now" may lie that far ahead.
  const bool is_as_asked = is_by_minutes
                               ? *present - typed_minutes(visit) == stamp_in(visit, "from")
                               : are_alike(present, wanted, visit.contest->now() + ContestTime(1));
  if (is_carried_out(visit, present, is_as_asked)) return redirect("/jury");
  if (needs_confirmation(visit, wanted) &&
      visit.contest->schedule().is_running(visit.contest->now()))
    return redirect("/jury/end?now=yes");
  if (has_field(visit, "ask") && visit.contest->would_freeze_for(wanted))
    return redirect("/jury/end?to=" + stamp_of(wanted));
  visit.site.contest->move_end(wanted);
  return redirect("/jury");
}

http::Response thaw_page(const Visit& visit) {
  return confirmation_page(
      visit, {.question = "Thaw the scoreboard?",
              .consequence = "Everybody will see the true standings at once. That cannot be taken "
                             "back, and the end can no longer be moved. If you reveal them with a "
                             "resolver, thaw after the ceremony.",
              .button = "Thaw"});
}

http::Response thaw(const Visit& visit) {
  if (!visit.contest->schedule().thawed) visit.site.contest->thaw();
  return redirect("/jury");
}

http::Response finalize(const Visit& visit) {
  if (!visit.contest->schedule().finalized) visit.site.contest->finalize();
  return redirect("/jury");
}

http::Response reopen(const Visit& visit) {
  if (visit.contest->schedule().finalized) visit.site.contest->reopen();
  return redirect("/jury");
}

}  // namespace judge::server::jury
