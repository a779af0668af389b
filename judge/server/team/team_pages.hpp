// What answers each of the routes in team.cpp, and the parts that those pages share.
#pragma once

#include "render/html/template.hpp"
#include "server/web/site.hpp"

namespace judge::server {

http::Response team_home(const Visit& visit);
http::Response team_problem(const Visit& visit);
/// The live part of a problem's page.
http::Response team_problem_submissions(const Visit& visit);
http::Response team_samples(const Visit& visit);
/// To the problem that the route names, or else the field `problem`.
http::Response team_submit(const Visit& visit);
http::Response team_submission(const Visit& visit);
http::Response team_clarifications(const Visit& visit);
http::Response team_ask(const Visit& visit);
http::Response scoreboard_page(const Visit& visit);

/// contest_partials(), those of the statement, the editor and the sources, {{>own_submissions}},
/// {{>submit_fields}} and {{>disqualified}}.
Partials team_partials();
/// Renders with `view`, and beside it: `is_team`, `is_jury`, `is_replay`, `is_disqualified`,
/// `has_started`, `has_ended`, and `problems` with a label_view() for each.
std::string render_for_team(const Visit& visit, const HtmlTemplate& source, Json view);

/// For {{>own_submissions}}: the latest, newest first, to `problem` or else to any. Null for none.
Json own_submissions_view(const ContestView& contest, std::string_view problem = {});
/// For {{>submit_fields}}. With a `problem`, it has the editor and only that one's languages.
Json submit_form_view(const Visit& visit, const ContestProblem* problem);

}  // namespace judge::server
