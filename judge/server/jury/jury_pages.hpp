// The jury's pages and forms, and what they share. jury.cpp gives each its address.
//
// A field that is typed into never lies within a page's live part, which news replaces.
#pragma once

#include "server/web/contest_parts.hpp"
#include "server/web/responses.hpp"

namespace judge::server::jury {

http::Response overview_page(const Visit& visit);
/// The list of what the jury should see to, for overview.html.
Json attention_view(const Visit& visit, std::span<const ShownSubmission> submissions);

http::Response start_page(const Visit& visit);
http::Response set_start(const Visit& visit);
http::Response end_page(const Visit& visit);
http::Response move_end(const Visit& visit);
http::Response thaw_page(const Visit& visit);
http::Response thaw(const Visit& visit);
http::Response finalize(const Visit& visit);
http::Response reopen(const Visit& visit);

http::Response submissions_page(const Visit& visit);
http::Response evidence_page(const Visit& visit);
http::Response give_verdict(const Visit& visit);

http::Response clarifications_page(const Visit& visit);
http::Response question_page(const Visit& visit);
http::Response send_clarification(const Visit& visit);

http::Response rejudge_page(const Visit& visit);
http::Response ask_rejudge(const Visit& visit);
http::Response apply_rejudge(const Visit& visit);
http::Response discard_rejudge(const Visit& visit);

http::Response teams_page(const Visit& visit);
http::Response disqualification_page(const Visit& visit);
http::Response disqualify(const Visit& visit);
http::Response reinstate(const Visit& visit);

http::Response jury_page(const Visit& visit, std::string title, const HtmlTemplate& source,
                         Json view, unsigned status = 200);

/// Asks before a step is taken. Its form is posted to the page's own path.
struct Confirmation {
  std::string question;
  std::string consequence;
  std::string button;
  /// Sent as the fields "from" and "to".
  std::string from;
  std::string to;
  std::string way_back = "/jury";
};
http::Response confirmation_page(const Visit& visit, const Confirmation& confirmation);

/// An instant as a hidden field holds it, by which a form tells what its page had shown.
std::string stamp_of(std::optional<Instant> instant);
/// Nothing if the form has no such field.
std::optional<Instant> stamp_in(const Visit& visit, std::string_view field);

/// Its shown name, or its id if the files no longer have it, or "The jury".
std::string team_name(const ContestView& contest, std::string_view id);
std::vector<const Team*> teams_by_name(const ContestView& contest);
/// "A: Opposites".
std::string problem_title(const ContestProblem& problem);

}  // namespace judge::server::jury
