// The forms that an answer takes.
#pragma once

#include "base/archive.hpp"
#include "render/html/template.hpp"
#include "server/web/site.hpp"

namespace judge::server {

struct Page {
  std::string title;
  /// HTML from one of our templates, for within <main>.
  std::string body;
  /// Names of style sheets and scripts beyond the usual ones, in order. See assets.cpp.
  std::vector<std::string> assets;
  bool is_wide = false;
  unsigned status = 200;
};

/// The partials of result_views.hpp, with {{>token}} for within each form that is posted.
Partials site_partials(Partials own = {});
/// Renders with `view`, and beside it: `token`, `version`, `is_for_class`, `has_passwords` and
/// `staff`. An element <div id="live" data-since="{{version}}"> is replaced with its successor
/// whenever there is news, for as long as that has the attribute.
std::string render_for(const Visit& visit, const HtmlTemplate& source, Json view);

http::Response page_response(const Visit& visit, const Page& page);
http::Response refusal_page(const Visit& visit, unsigned status, std::string_view reason);
/// Asks again soon, since the problem is being opened.
http::Response patience_page(const Visit& visit);

http::Response redirect(std::string location);
/// To be saved under `name`, and never shown or run.
http::Response download(std::string_view name, std::string content);
http::Response download(std::string_view name, Fd file);
http::Response zip_download(const Visit& visit, const std::string& stem,
                            std::vector<ZipEntry> entries);
/// A copy of the database.
http::Response backup_download(const Visit& visit);

std::string problem_path(std::string_view problem);
std::string submission_path(SubmissionId submission);

}  // namespace judge::server
