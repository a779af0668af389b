#include "server/serve/serve.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "render/json.hpp"
#include "render/terminal.hpp"
#include "sandbox/host.hpp"
#include "server/pages/pages.hpp"
#include "server/state/clock.hpp"
#include "server/state/decisions.hpp"
#include "server/state/secrets.hpp"
#include "server/teaching/teaching.hpp"
#include "server/web/router.hpp"
#include "testdata/open_problem.hpp"

namespace judge::server {
namespace {

constexpr std::uint16_t usual_port = 8080;

http::Endpoint endpoint_of(const ServeOptions& options) {
  http::Endpoint endpoint{options.host.value_or("localhost"), options.port.value_or(usual_port)};
  if (options.certificate.has_value() != options.key.has_value())
    throw Error("--cert and --key go together; give both");
  if (options.certificate) endpoint.certificate = {*options.certificate, *options.key};
  if (!http::is_loopback(endpoint.host) && !endpoint.certificate && !options.allows_plain_http) {
    throw Error(
        "--host {} would send passwords and work over the network unencrypted; give --cert and "
        "--key, or --plain-http if you trust the network",
        endpoint.host);
  }
  return endpoint;
}

// A class needs the same address at every start, while a learner follows the link.
std::unique_ptr<http::Listener> listen_at(http::Endpoint endpoint, bool may_move) {
  try {
    return std::make_unique<http::Listener>(endpoint);
  } catch (const http::PortUnavailable&) {
    if (!may_move) throw;
  }
  endpoint.port = 0;
  return std::make_unique<http::Listener>(endpoint);
}

/// The lock lasts as long as the descriptor.
Fd claim_data_folder(const fs::path& data) {
  std::error_code failure;
  fs::create_directories(data.parent_path(), failure);
  if (mkdir(data.c_str(), 0700) == 0) {
    write_file(data / ".gitignore", "*\n");
  } else if (errno != EEXIST) {
    throw Error("cannot make {}: {}; choose another place for the server's data with --data",
                data.native(), std::generic_category().message(errno));
  }
  // SQLite gives its other files the permissions of this one.
  const fs::path file = data / "judge.sqlite";
  const Fd made(
      checked(open(file.c_str(), O_CREAT | O_RDWR | O_CLOEXEC, 0600), "open", file.native()));
  const fs::path name = data / "lock";
  Fd lock(checked(open(name.c_str(), O_CREAT | O_RDWR | O_CLOEXEC, 0600), "open", name.native()));
  // The children of a server that was just killed may hold it for a moment.
  for (int tries = 0; flock(lock.number(), LOCK_EX | LOCK_NB) != 0; ++tries) {
    if (tries == 50) {
      throw Error("{}: another `judge serve` is using it; stop that one, or give another --data",
                  data.native());
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  return lock;
}

std::vector<Language> installed_languages() {
  std::vector<Language> languages = LanguageTable(LanguageTable::user_file()).all();
  std::erase_if(languages, [](const Language& language) {
    return std::ranges::none_of(
        language.tool, [](const std::string& tool) { return find_program(tool).has_value(); });
  });
  return languages;
}

void warn_of_other_zone(Database& database) {
  const std::size_t count = count_from_other_zones(database);
  if (count == 0) return;
  log_line(fmt::format(
      "{} came in while the server had another time zone, and all lateness now goes by this one; "
      "if the deadlines are in that one, start it as TZ=Europe/Oslo judge serve, with its name",
      count_of(count, "submission")));
}

void announce_start(const Site& site, const fs::path& data, const Enrolment& enrolment, bool json) {
  const std::string link =
      site.address.url() + (site.is_for_class() ? "/" : "/enter?key=" + site.entry_key);
  const std::size_t problems = site.catalogue.names().size();
  if (json) {
    const auto& passwords = enrolment.passwords_file;
    print(json_text({{"url", link},
                     {"port", site.address.port()},
                     {"problems", site.catalogue.names()},
                     {"students", enrolment.students},
                     {"data", data.native()},
                     {"passwords", passwords ? Json(passwords->native()) : Json()}}));
    return;
  }
  std::string text =
      fmt::format("Serving {}{}. Ctrl-C stops.\n", count_of(problems, "problem"),
                  site.is_for_class() ? " to " + count_of(enrolment.students, "student") : "");
  if (enrolment.passwords_file) {
    text += fmt::format("New passwords are in {}\n", printable(enrolment.passwords_file->native()));
  }
  if (site.is_for_class()) {
    text += fmt::format("Deadlines go by this machine's clock, which shows {}.\n",
                        clock_text_with_zone(clock_time_of(std::chrono::system_clock::now())));
  }
  print(text +
        (site.is_for_class() ? "Sign in as \"teacher\" at\n  "
                             : "Open this link, and keep it to yourself:\n  ") +
        link + '\n');
}

}  // namespace

void serve(const ServeOptions& options) {
  if (!options.settings.use_cache) throw Error("a server needs the cache; leave out --no-cache");
  http::Endpoint endpoint = endpoint_of(options);
  const fs::path folder = fs::canonical(locate_problem(options.folder));
  const auto problems = problems_in(folder);
  const fs::path home = fs::is_directory(folder) ? folder : folder.parent_path();
  const fs::path data = fs::weakly_canonical(fs::absolute(options.data.value_or(home / ".judge")));
  if (is_within(folder, data))
    throw Error("--data {} holds the problems; give a folder of its own", data.native());

  const Fd lock = claim_data_folder(data);
  Database database(data / "judge.sqlite");
  const bool is_for_class = options.roster || stored_roster(database);
  if (options.resets_teacher && !is_for_class)
    throw Error("--reset-teacher is for a class; alone, the link that is printed signs you in");
  const auto listener = listen_at(endpoint, !options.port && !is_for_class);
  endpoint.port = listener->port();
  Address address(endpoint, options.url);

  TempDir::remove_abandoned();
  const TempDir scratch;
  std::vector<fs::path> hidden{folder, data, scratch.path()};
  for (const auto& [name, location] : problems) {
    if (!is_within(fs::canonical(location), folder)) hidden.push_back(location);
  }
  for (const auto& file : {options.roster, options.key}) {
    if (file) hidden.emplace_back(*file);
  }
  Engines engines(options.settings, std::move(hidden));
  // A sandbox that cannot start is one error, and not everybody's JE.
  engines.shared()->sandbox.tier();
  if (is_for_class && !engines.shared()->sandbox.is_protected()) {
    throw Error(
        "with --sandbox none, any student could read the tests and change the marks; leave it out");
  }
  std::vector<Language> languages = installed_languages();
  const Enrolment enrolment =
      is_for_class ? enrol(database, options.roster, data, options.resets_teacher) : Enrolment();

  if (is_for_class) warn_of_other_zone(database);

  const Mode mode = is_for_class ? Mode::classroom : Mode::alone;
  Changes changes;
  Catalogue catalogue(problems, data, mode, nullptr, engines, changes);
  JudgingQueue queue(database, catalogue, engines, changes, scratch.path(), mode, nullptr);
  Site site{(fs::is_directory(folder) ? folder.filename() : folder.stem()).native(),
            mode,
            is_for_class ? "" : random_token(),
            scratch.path(),
            std::move(address),
            database,
            changes,
            engines,
            catalogue,
            queue,
            nullptr,
            std::move(languages)};
  Router router(site, routes_for(mode));
  // A learner's folder may hold hundreds, each with data to generate.
  if (is_for_class || problems.size() == 1) {
    for (const std::string& name : catalogue.names()) catalogue.latest(name);
  }
  announce_start(site, data, enrolment, options.json);
  listener->run(router.handler());
}

}  // namespace judge::server
