#include "server/pages/terms.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "server/state/clock.hpp"
#include "server/state/decisions.hpp"
#include "server/web/attempts.hpp"

namespace judge::server {
namespace {

std::string lateness_warning(const DueDate& due, int days) {
  const double share = late_share(due, days);
  return fmt::format("The deadline has passed. Work handed in now is {} late{}.",
                     count_of(days, "day"),
                     share > 0 ? ", and loses " + mark_text(100 * share) + "% of its points" : "");
}

}  // namespace

Json terms_view(const Visit& visit, const std::string& problem, std::span<const Submission> own) {
  Json view{{"deadline", ""},
            {"is_extended", false},
            {"lateness", ""},
            {"attempts", ""},
            {"is_closed", false}};
  if (!visit.site.is_for_class()) return view;
  const bool is_student = visit.account.role == Role::student;
  const Listing listing = visit.site.catalogue.listing(problem);
  const Adjustment adjustment = adjustment_of(visit.site.database, visit.account.id, problem);
  if (const auto deadline = deadline_of(listing, adjustment)) {
    view["deadline"] = clock_text_with_zone(*deadline);
    view["is_extended"] = adjustment.extension_days > 0;
    const int days =
        days_late(*listing.due, clock_time_of(visit.arrived), adjustment.extension_days);
    if (days > 0 && is_student) view["lateness"] = lateness_warning(*listing.due, days);
  }
  const std::size_t used =
      is_student ? std::ranges::count(own, true, &Submission::uses_attempt) : 0;
  if (const auto left = attempts_left(listing, adjustment, used)) {
    view["attempts"] = fmt::format(
        "{} of {} left", *left, count_of(attempts_left(listing, adjustment, 0).value(), "attempt"));
    view["is_closed"] = *left == 0;
  }
  return view;
}

std::vector<Submission> only_to(std::string_view problem, std::span<const Submission> submissions) {
  std::vector<Submission> found;
  std::ranges::copy_if(submissions, std::back_inserter(found),
                       [&](const Submission& one) { return one.problem == problem; });
  return found;
}

}  // namespace judge::server
