// The teacher's list of problems, and what is done from it.
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "server/state/clock.hpp"
#include "server/state/decisions.hpp"
#include "server/teaching/teacher_pages.hpp"
#include "server/teaching/teaching.hpp"
#include "server/web/responses.hpp"

namespace judge::server {
namespace {

struct Tally {
  std::size_t students = 0;
  std::size_t waiting = 0;
  std::size_t judge_errors = 0;
};

std::map<std::string, Tally> tallies_by_problem(Database& database) {
  std::map<std::string, Tally> tallies;
  database.read(
      "SELECT problem, count(DISTINCT account), sum(is_queued), sum(status = ? AND NOT is_queued)"
      " FROM submissions JOIN accounts ON account = accounts.id"
      " WHERE role = 'student' AND is_enrolled AND NOT is_trial GROUP BY problem",
      {to_string(Status::judge_error)}, [&](const Row& row) {
        const auto count = [&](int column) {
          return static_cast<std::size_t>(row.integer(column));
        };
        tallies[row.bytes(0)] = {count(1), count(2), count(3)};
      });
  return tallies;
}

}  // namespace

http::Response teachers_home_page(const Visit& visit) {
  static const HtmlTemplate page(
#include "server/teaching/embedded/teachers_home.html.inc"
      , site_partials());
  Site& site = visit.site;
  std::map<std::string, Tally> tallies = tallies_by_problem(site.database);
  Json rows = Json::array();
  for (const std::string& name : site.catalogue.names()) {
    const Opening opening = site.catalogue.latest(name);
    const Listing listing = site.catalogue.listing(name);
    const Tally& tally = tallies[name];
    rows.push_back({{"title", listing.title},
                    {"statement_path", problem_path(name)},
                    {"class_path", class_path(name)},
                    {"deadline", listing.due ? clock_text_with_zone(listing.due->last_second) : ""},
                    {"handed_in", tally.students},
                    {"waiting", tally.waiting > 0 ? Json(tally.waiting) : Json()},
                    {"judge_errors",
                     tally.judge_errors > 0 ? count_of(tally.judge_errors, "judge error") : ""},
                    {"fault", opening.fault},
                    {"is_released", is_released(site.database, name)}});
  }
  const Json view{{"students", enrolled_students(site.database).size()}, {"rows", std::move(rows)}};
  return teachers_page(visit, "Problems", render_for(visit, page, view));
}

http::Response set_release(const Visit& visit) {
  const std::string_view wanted = visit.request.field("released");
  if (wanted != "yes" && wanted != "no")
    throw Refusal(400, "Say whether to release it or to hide it.");
  set_released(visit.site.database, visit.problem, wanted == "yes");
  visit.site.changes.announce(class_topic);
  return redirect("/");
}

}  // namespace judge::server
