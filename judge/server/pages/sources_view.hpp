// A submission's files on a page.
#pragma once

#include "render/json.hpp"
#include "server/state/submissions.hpp"

namespace judge::server {

/// {{>sources}}, for site_partials().
std::pair<std::string_view, std::string_view> sources_partial();
/// Adds what that needs to a page's view. The files are cut once they are long.
void add_sources(Json& view, SubmissionId submission, const std::vector<NamedFile>& files);

}  // namespace judge::server
