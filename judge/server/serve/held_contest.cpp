#include "server/serve/held_contest.hpp"

#include <algorithm>

#include "server/contest/contest_store.hpp"
#include "server/queue/engines.hpp"
#include "server/serve/contest_enrolment.hpp"
#include "server/serve/contest_setup.hpp"
#include "server/serve/ranking_changes.hpp"
#include "server/serve/stored_accounts.hpp"

namespace judge::server {

HeldContest hold_contest(const Contest& contest, const ServeOptions& options,
                         const ContestVenue& venue) {
  if (options.resets_teacher) {
    throw Error("--reset-teacher is for a class; read or change the jury's password in {}",
                find_accounts_file(contest.root).value_or(made_accounts_file(venue.data)).native());
  }
  const ContestState stored = load_contest(venue.database);
  HeldContest held{.setup = contest_setup_of(contest, venue.languages, stored, venue.database)};
  for (const std::string& warning : held.setup.rules.warnings) log_line(warning);
  for (const std::string& warning : contest.warnings) log_line(warning);
  const ContestEnrolment enrolment =
      enrol_for_contest(contest.root, options.roster, venue.data, venue.database);
  const ContestPeople& people = enrolment.people;
  for (const std::string& warning : people.warnings) log_line(warning);
  held.setup.participants = people.participants;
  const std::vector<std::string> changes = ranking_changes(held.setup, stored, venue.database);
  held.setup.team_of_account = store_accounts(venue.database, people.accounts, stored);
  held.live = std::make_unique<LiveContest>(venue.database, venue.changes, held.setup);
  for (const std::string& change : changes) log_line("the standings change: " + change);
  store_ranking(held.setup, venue.database);
  held.accounts_file = enrolment.own_file;
  held.jury_login = std::ranges::find(people.accounts, "", &ContestAccount::team)->username;
  if (enrolment.made.empty()) return held;
  try {
    held.passwords = write_password_files(enrolment.made, contest.title, venue.url, venue.data);
  } catch (const Error& fault) {
    // A full disk must not keep the contest from going on.
    log_line(fmt::format("{}; the passwords are in {}", fault.what(),
                         made_accounts_file(venue.data).native()));
  }
  return held;
}

}  // namespace judge::server
