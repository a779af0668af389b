// Takes a form's files in. The answer is sent only once they are on the disk.
#include "base/text.hpp"
#include "server/pages/pages.hpp"
#include "server/state/decisions.hpp"
#include "server/web/attempts.hpp"
#include "server/web/responses.hpp"
#include "server/web/uploads.hpp"

namespace judge::server {
namespace {

http::Response queue_files(const Visit& visit, std::optional<std::string> input) {
  Site& site = visit.site;
  NewSubmission submission = new_submission(visit, visit.problem, files_in(visit.request));
  submission.input = std::move(input);
  const Listing listing = site.catalogue.listing(visit.problem);
  const auto allow = [&](const Usage& usage) {
    const Adjustment adjustment = adjustment_of(site.database, visit.account.id, visit.problem);
    if (visit.account.role == Role::student &&
        attempts_left(listing, adjustment, usage.attempts) == 0U)
      refuse_files(409, "you have no attempts left; your teacher can give you more");
    hold_to_limits(visit, usage);
  };
  Receipt receipt;
  site.database.write([&](Connection& own) { receipt = add_submission(own, submission, allow); });
  if (receipt.is_new) site.queue.add(visit.account.id, receipt.id);
  return redirect(submission_path(receipt.id));
}

}  // namespace

http::Response hand_in(const Visit& visit) { return queue_files(visit, std::nullopt); }

http::Response try_input(const Visit& visit) {
  std::string input = replace_all(visit.request.field("input"), "\r\n", "\n");
  if (!input.empty() && !input.ends_with('\n')) input += '\n';
  return queue_files(visit, std::move(input));
}

}  // namespace judge::server
