#include "server/web/responses.hpp"

#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "base/version.hpp"
#include "render/html/result_views.hpp"
#include "server/web/contest_news.hpp"

namespace judge::server {
namespace {

constexpr std::string_view layout_template =
#include "server/web/embedded/layout.html.inc"
    ;

http::Response attachment(std::string_view name) {
  return {.media_type = "application/octet-stream",
          .headers = {{"Content-Disposition",
                       "attachment; filename*=UTF-8''" + http::percent_encoded(name)}}};
}

Json links_view(const Visit& visit) {
  Json links = Json::array();
  const std::string here = '/' + join(visit.request.segments, "/");
  const auto add = [&](std::string_view path, std::string_view label) {
    links.push_back({{"path", path}, {"label", label}, {"is_current", path == here}});
  };
  const bool is_teacher = visit.may_see(Subject::teachers_own);
  if (visit.site.contest != nullptr && is_teacher) {
    add("/jury", "Overview");
    add("/jury/submissions", "Submissions");
    add("/scoreboard", "Scoreboard");
    add("/jury/clarifications", "Clarifications");
    add("/jury/rejudge", "Rejudge");
    add("/jury/teams", "Teams");
  } else if (visit.site.contest != nullptr) {
    add("/", "Home");
    add("/scoreboard", "Scoreboard");
    if (visit.site.has_passwords()) add("/clarifications", "Clarifications");
  } else if (visit.account.role != Role::visitor) {
    add("/", "Problems");
    add("/history", "History");
    if (visit.site.is_for_class() && is_teacher) add("/students", "Students");
  }
  return links;
}

}  // namespace

Partials site_partials(Partials own) {
  own.emplace("token", R"(<input type="hidden" name="token" value="{{token}}">)");
  return result_partials(std::move(own));
}

std::string render_for(const Visit& visit, const HtmlTemplate& source, Json view) {
  view["token"] = visit.form_token;
  view["version"] = visit.version;
  view["is_for_class"] = visit.site.is_for_class();
  view["has_passwords"] = visit.site.has_passwords();
  view["staff"] = visit.site.staff();
  return source.render(view);
}

http::Response page_response(const Visit& visit, const Page& page) {
  static const HtmlTemplate layout(layout_template, site_partials());
  std::vector<std::string> styles;
  std::vector<std::string> scripts;
  for (const std::string& name : page.assets)
    (name.ends_with(".js") ? scripts : styles).push_back(name);
  styles.emplace_back("site.css");
  scripts.emplace_back("site.js");
  const bool is_contest = visit.site.contest != nullptr;
  if (is_contest) {
    styles.emplace_back("contest.css");
    scripts.emplace_back("contest.js");
  }
  const Team* team = visit.contest ? visit.contest->own_team() : nullptr;
  return {page.status, "text/html; charset=utf-8",
          render_for(visit, layout,
                     {{"title", page.title},
                      {"site", visit.contest ? visit.contest->title() : visit.site.title},
                      {"release", judge_version()},
                      {"styles", styles},
                      {"scripts", scripts},
                      {"is_signed_in", visit.account.role != Role::visitor},
                      {"is_contest", is_contest},
                      {"links", links_view(visit)},
                      {"news", visit.contest ? news_html(visit) : ""},
                      {"name", team != nullptr ? team->shown_name() : visit.account.name},
                      {"is_wide", page.is_wide},
                      {"body", page.body}})};
}

http::Response refusal_page(const Visit& visit, unsigned status, std::string_view reason) {
  // Whoever asks under a name that is not ours learns nothing of the site.
  if (status == 421) return {status, "text/plain; charset=utf-8", std::string(reason) + '\n'};
  static const HtmlTemplate body(
      R"(<section><h1>Sorry</h1><p id="refusal" class="comment" role="alert">{{reason}}</p></section>)");
  return page_response(visit, {"Sorry", body.render({{"reason", reason}}), {}, false, status});
}

http::Response patience_page(const Visit& visit) {
  if (visit.request.method != "GET")
    return refusal_page(visit, 503, "The problem is still being prepared. Please try again soon.");
  http::Response response = page_response(
      visit, {.title = "Preparing",
              .body = R"(<section><h1>One moment</h1><p id="refusal" role="status">The problem's )"
                      "tests are being prepared. This page follows by itself.</p></section>",
              .status = 503});
  response.headers.emplace_back("Refresh", "1");
  return response;
}

http::Response redirect(std::string location) {
  return {.status = 303, .headers = {{"Location", std::move(location)}}};
}

http::Response download(std::string_view name, std::string content) {
  http::Response response = attachment(name);
  response.body = std::move(content);
  return response;
}

http::Response download(std::string_view name, Fd file) {
  http::Response response = attachment(name);
  response.file = std::make_shared<Fd>(std::move(file));
  return response;
}

http::Response zip_download(const Visit& visit, const std::string& stem,
                            std::vector<ZipEntry> entries) {
  const TempDir folder(visit.site.scratch);
  write_zip(folder.path() / "files.zip", std::move(entries));
  Fd zip = Fd::open(folder.path() / "files.zip");
  // Only in memory is there a bound on what slow readers hold.
  constexpr Bytes largest_in_memory = mib(16);
  if (zip.size() > largest_in_memory) return download(stem + ".zip", std::move(zip));
  return download(stem + ".zip", zip.read(largest_in_memory));
}

http::Response backup_download(const Visit& visit) {
  const TempDir folder(visit.site.scratch);
  const fs::path copy = folder.path() / "judge.sqlite";
  visit.site.database.copy_to(copy);
  return download(copy.filename().native(), Fd::open(copy));
}

std::string problem_path(std::string_view problem) {
  return "/problems/" + http::percent_encoded(problem);
}

std::string submission_path(SubmissionId submission) {
  return fmt::format("/submissions/{}", submission);
}

}  // namespace judge::server
