#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "server/jury/submission_list.hpp"

namespace judge::server::jury {

// A page begins at a submission's number, so that new ones do not shift it.
http::Response submissions_page(const Visit& visit) {
  static const HtmlTemplate page(
#include "server/jury/embedded/submissions.html.inc"
      , list_partials());
  constexpr std::size_t page_length = 100;
  const std::vector<ShownSubmission> chosen = chosen_submissions(visit);
  const std::optional<SubmissionId> before = parse_integer(visit.request.field("before"));
  const std::span rest(
      chosen.begin(),
      before ? std::ranges::lower_bound(chosen, *before, {}, &ShownSubmission::id) : chosen.end());
  return jury_page(
      visit, "Submissions", page,
      {{"choices", choices_view(visit)},
       {"query", choice_query(visit)},
       {"count", count_of(chosen.size(), "submission")},
       {"submissions", submissions_view(*visit.contest, rest, page_length)},
       {"has_newer", before.has_value()},
       {"older", rest.size() > page_length ? Json(rest[rest.size() - page_length].id) : Json()}});
}

}  // namespace judge::server::jury
