#include "server/serve/serve.hpp"

#include "base/text.hpp"
#include "server/pages/pages.hpp"
#include "server/replay/replay.hpp"
#include "server/serve/announcement.hpp"
#include "server/serve/data_folder.hpp"
#include "server/serve/endpoint.hpp"
#include "server/serve/held_replay.hpp"
#include "server/serve/language_probe.hpp"
#include "server/state/secrets.hpp"
#include "server/web/router.hpp"
#include "testdata/open_problem.hpp"

namespace judge::server {
namespace {

using ProblemLocations = std::map<std::string, fs::path>;

void warn_of_other_zone(Database& database) {
  const std::size_t count = count_from_other_zones(database);
  if (count == 0) return;
  log_line(fmt::format(
      "{} came in while the server had another time zone, and all lateness now goes by this one; "
      "if the deadlines are in that one, start it as TZ=Europe/Oslo judge serve, with its name",
      count_of(count, "submission")));
}

/// Without problems if the folder is no contest's. Only a contest that is held needs sound files.
Contest contest_in(const fs::path& folder, Mode mode) {
  if (mode != Mode::contest && !has_contest_files(folder)) return {};
  try {
    return read_contest(folder, MissingProblems::kept);
  } catch (const Error& fault) {
    if (mode == Mode::contest) throw;
    log_line(fault.what());
    return {};
  }
}

ProblemLocations locations_of(const Contest& contest) {
  ProblemLocations problems;
  for (const Contest::Entry& entry : contest.problems) problems[entry.id()] = entry.location;
  return problems;
}

std::vector<std::string> order_of(const Contest& contest) {
  std::vector<std::string> ids;
  ids.reserve(contest.problems.size());
  for (const Contest::Entry& entry : contest.problems) ids.push_back(entry.id());
  return ids;
}

/// What the served folder holds or links to, and the secrets that the options name.
std::vector<fs::path> secrets_of(const fs::path& folder, const ProblemLocations& problems,
                                 const ServeOptions& options) {
  std::vector<fs::path> secrets{folder};
  for (const auto& [name, location] : problems) {
    if (!is_within(fs::weakly_canonical(location), folder)) secrets.push_back(location);
  }
  if (const auto accounts = find_accounts_file(folder)) secrets.push_back(*accounts);
  for (const auto& file : {options.roster, options.key}) {
    if (file) secrets.emplace_back(*file);
  }
  return secrets;
}

void require_sandbox(Sandbox& sandbox, Mode mode) {
  // A sandbox that cannot start is one error, and not everybody's JE.
  sandbox.tier();
  if (mode == Mode::alone || sandbox.is_protected()) return;
  throw Error("with --sandbox none, any {}; leave it out",
              mode == Mode::contest ? "team could read the tests and the passwords"
                                    : "student could read the tests and change the marks");
}

}  // namespace

void serve(const ServeOptions& options) {
  if (!options.settings.use_cache) throw Error("a server needs the cache; leave out --no-cache");
  if (options.replay && (options.roster || options.resets_teacher))
    throw Error("--replay is for one learner; leave out --roster and --reset-teacher");
  http::Endpoint endpoint = endpoint_of(options);
  const fs::path folder = fs::canonical(locate_problem(options.folder));
  // A folder with nothing to serve is refused before anything is written to it.
  ProblemLocations problems = has_contest_files(folder) ? ProblemLocations() : problems_in(folder);
  const fs::path home = fs::is_directory(folder) ? folder : folder.parent_path();
  const fs::path data = fs::weakly_canonical(
      fs::absolute(options.data.value_or(home / (options.replay ? ".judge/replay" : ".judge"))));
  if (is_within(folder, data))
    throw Error("--data {} holds the problems; give a folder of its own", data.native());

  const Fd lock = claim_data_folder(data);
  Database database(data / "judge.sqlite");
  const Mode mode = options.replay ? claim_for_replay(data, database)
                                   : mode_for(folder, options.roster.has_value(), data, database);
  const bool is_for_one = mode == Mode::alone || options.replay;
  if (options.resets_teacher && mode == Mode::alone)
    throw Error("--reset-teacher is for a class; alone, the link that is printed signs you in");
  const Contest contest = contest_in(folder, mode);
  if (mode == Mode::contest) {
    problems = locations_of(contest);
  } else if (problems.empty()) {
    problems = problems_in(folder);
  }

  // A class or a contest needs the same address at every start, while a learner follows the link.
  const auto listener = listen_at(endpoint, !options.port && is_for_one);
  endpoint.port = listener->port();
  Address address(endpoint, options.url);

  TempDir::remove_abandoned();
  const TempDir scratch;
  std::vector<fs::path> hidden = secrets_of(folder, problems, options);
  hidden.insert(hidden.end(), {data, scratch.path()});
  Engines engines(options.settings, std::move(hidden));
  LanguageProbe probe(engines);
  require_sandbox(engines.shared()->sandbox, is_for_one ? Mode::alone : mode);

  Changes changes;
  std::string title = fs::is_directory(folder) ? folder.filename() : folder.stem();
  std::vector<Language> languages = probe.usable_languages();
  Enrolment enrolment;
  HeldContest held;
  if (mode == Mode::classroom) {
    enrolment = enrol(database, options.roster, data, options.resets_teacher);
    warn_of_other_zone(database);
  } else if (mode == Mode::contest) {
    const ContestVenue venue{database, changes, data, address.url(), languages};
    held = options.replay ? hold_replay(contest, *options.replay, venue)
                          : hold_contest(contest, options, venue);
    title = held.setup.title;
  } else if (has_contest_files(folder)) {
    log_line("this contest is served to you alone; to hold it, add accounts.yaml or give --roster");
  }

  Catalogue catalogue(problems, data, mode, held.live.get(), engines, changes);
  catalogue.put_first(order_of(contest));
  JudgingQueue queue(database, catalogue, engines, changes, scratch.path(), mode, held.live.get());
  Site site{std::move(title),
            mode,
            is_for_one ? random_token() : "",
            scratch.path(),
            std::move(address),
            database,
            changes,
            engines,
            catalogue,
            queue,
            held.live.get(),
            std::move(languages)};
  Router router(site, options.replay ? replay_routes(routes_for(mode)) : routes_for(mode));
  std::optional<ReplayHost> host;
  if (options.replay) host.emplace(site);
  // A learner's folder may hold hundreds, each with data to generate.
  if (mode != Mode::alone || problems.size() == 1) {
    for (const std::string& name : catalogue.names()) catalogue.latest(name);
  }
  if (held.live && !options.replay) {
    announce_start(site, data, held, options.json);
  } else {
    announce_start(site, data, enrolment, options.json);
  }
  listener->run(router.handler());
}

}  // namespace judge::server
