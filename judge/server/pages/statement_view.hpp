// A problem's statement on a page, with the files that go with it.
#pragma once

#include "render/json.hpp"
#include "server/web/site.hpp"

namespace judge::server {

/// {{>statement}}, for site_partials().
std::pair<std::string_view, std::string_view> statement_partial();
/// For a route that needs the open problem. If that cannot be opened, the view says so.
Json statement_view(const Visit& visit, const std::string& title);
/// The style sheets and scripts of a page with a statement, and perhaps an editor.
std::vector<std::string> problem_assets(bool has_editor);

}  // namespace judge::server
