#include "server/serve/announcement.hpp"

#include <fmt/chrono.h>

#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "render/json.hpp"
#include "render/terminal.hpp"
#include "server/state/clock.hpp"
#include "server/web/contest_parts.hpp"

namespace judge::server {
namespace {

Json path_or_null(const std::optional<fs::path>& path) {
  return path ? Json(path->native()) : Json();
}

Json json_of_start(const Site& site, const std::string& link, const fs::path& data,
                   const Enrolment& enrolment) {
  return {{"url", link},
          {"port", site.address.port()},
          {"problems", site.catalogue.names()},
          {"students", enrolment.students},
          {"data", data.native()},
          {"passwords", path_or_null(enrolment.passwords_file)}};
}

Json json_of_contest(const HeldContest& contest, const Schedule& schedule) {
  const auto time = [](const std::optional<Instant>& instant) {
    if (!instant) return Json();
    return Json(
        fmt::format("{:%FT%T}Z", fmt::gmtime(std::chrono::system_clock::to_time_t(*instant))));
  };
  const ContestSetup& setup = contest.setup;
  Json languages = Json::array();
  for (const Language& language : setup.languages) languages.push_back(language.code);
  return {{"id", setup.rules.id},
          {"name", setup.title},
          {"teams", setup.participants.teams.size()},
          {"start", time(schedule.times.start)},
          {"freeze", time(schedule.freeze_start())},
          {"end", time(schedule.end())},
          {"scoreboard_type", setup.ranks_by_score ? "score" : "pass-fail"},
          {"penalty_minutes", setup.ranks_by_score ? Json() : Json(setup.rules.penalty.count())},
          {"languages", languages},
          {"jury", contest.jury_login},
          {"accounts", path_or_null(contest.accounts_file)},
          {"sheet", contest.passwords ? Json(contest.passwords->sheet.native()) : Json()}};
}

std::string fact_line(std::string_view label, std::string_view text) {
  return fmt::format("  {:<10} {}\n", label, printable(text));
}

std::string lines_of_schedule(const Schedule& schedule) {
  if (const ContestTimes& times = schedule.times; !times.start) {
    const bool freezes = times.freeze > ContestTime();
    return fact_line("Start", "not set; the jury sets it on its page") +
           fact_line("Length", contest_time_text(times.duration)) +
           fact_line("Freeze", freezes ? "the last " + contest_time_text(times.freeze) : "none");
  }
  const Instant now = std::chrono::system_clock::now();
  const auto freeze = schedule.freeze_start();
  return fact_line("Start", instant_text(*schedule.times.start) +
                                (schedule.is_running(now) ? " (it is running)" : "")) +
         fact_line("Freeze", freeze ? instant_text(*freeze) : "none") +
         fact_line("End", instant_text(schedule.end().value()) +
                              (schedule.has_ended(now) ? " (it is over; teams can practise)" : ""));
}

std::string text_of_contest(const HeldContest& contest, const Schedule& schedule) {
  const ContestSetup& setup = contest.setup;
  std::string text = fmt::format("Holding {}: {}, {}. Ctrl-C stops.\n", printable(setup.title),
                                 count_of(setup.problems.size(), "problem"),
                                 count_of(setup.participants.teams.size(), "team"));
  text += lines_of_schedule(schedule);
  text += fact_line("Ranking",
                    setup.ranks_by_score
                        ? "by score, with the best of each subtask"
                        : fmt::format("by problems solved, then by time, with {} for a rejection",
                                      count_of(setup.rules.penalty.count(), "minute")));
  std::vector<std::string> languages;
  languages.reserve(setup.languages.size());
  for (const Language& language : setup.languages) languages.push_back(language.name);
  text += fact_line("Languages", join(languages, ", "));
  if (contest.accounts_file) text += fact_line("Passwords", contest.accounts_file->native());
  if (contest.passwords) {
    text += fact_line(contest.accounts_file ? "The jury's" : "Passwords",
                      contest.passwords->sheet.native() + " (to print)");
  }
  return text;
}

}  // namespace

void announce_start(const Site& site, const fs::path& data, const Enrolment& enrolment, bool json) {
  const std::string link =
      site.address.url() + (site.is_for_class() ? "/" : "/enter?key=" + site.entry_key);
  if (json) {
    print(json_text(json_of_start(site, link, data, enrolment)));
    return;
  }
  std::string text = fmt::format(
      "Serving {}{}. Ctrl-C stops.\n", count_of(site.catalogue.names().size(), "problem"),
      site.is_for_class() ? " to " + count_of(enrolment.students, "student") : "");
  if (site.contest != nullptr) {
    const ContestView replay = site.contest->view_for({});
    text += fmt::format("You replay {} against {}.\n", printable(replay.title()),
                        count_of(replay.participants().teams.size() - 1, "team"));
  }
  if (enrolment.passwords_file) {
    text += fmt::format("New passwords are in {}\n", printable(enrolment.passwords_file->native()));
  }
  if (site.is_for_class()) {
    text += fmt::format("Deadlines go by this machine's clock, which shows {}.\n",
                        instant_text(std::chrono::system_clock::now()));
  }
  print(text +
        (site.is_for_class() ? "Sign in as \"teacher\" at\n  "
                             : "Open this link, and keep it to yourself:\n  ") +
        link + '\n');
}

void announce_start(const Site& site, const fs::path& data, const HeldContest& contest, bool json) {
  const std::string link = site.address.url() + '/';
  const Schedule schedule = contest.live->view_for({}).schedule();
  if (json) {
    Enrolment enrolment;
    if (contest.passwords) enrolment.passwords_file = contest.passwords->table;
    Json start = json_of_start(site, link, data, enrolment);
    start["contest"] = json_of_contest(contest, schedule);
    print(json_text(start));
    return;
  }
  print(text_of_contest(contest, schedule) +
        fmt::format("Teams sign in, and you as \"{}\", at\n  {}\n", contest.jury_login, link));
}

}  // namespace judge::server
