#include "server/api/api.hpp"

#include "server/api/endpoints.hpp"
#include "server/web/responses.hpp"
#include "server/web/uploads.hpp"

namespace judge::server {
namespace {

// The largest upload in base64, with line breaks and the JSON around it.
constexpr Bytes largest_encoded_upload{largest_upload.count / 2 * 3};

// A route only points at its pattern.
struct CollectionPatterns {
  Subject subject;
  std::string list;
  std::string object;
};

std::vector<CollectionPatterns> collection_patterns() {
  std::vector<CollectionPatterns> patterns;
  for (const api::Collection& one : api::collections()) {
    const std::string list = "/api/contests/{any}/" + std::string(one.type);
    patterns.push_back({one.subject, list, list + "/{any}"});
  }
  return patterns;
}

}  // namespace

std::vector<Route> api_routes() {
  using enum Subject;
  using enum Workload;
  using namespace api;
  std::vector<Route> routes{
      {"GET", "/api", contest, get_information},
      {"GET", "/api/contests", contest, get_contests},
      {"GET", "/api/contests/{any}", contest, get_contest},
      {"PATCH", "/api/contests/{any}", teachers_own, patch_contest, write},
      {"GET", "/api/contests/{any}/access", contest, get_access},
      {"GET", "/api/contests/{any}/account", contest, get_account},
      {"GET", "/api/contests/{any}/state", contest, get_state},
      {"GET", "/api/contests/{any}/scoreboard", contest, get_scoreboard},
      {"GET", "/api/contests/{any}/event-feed", contest, get_event_feed},
      {"GET", "/api/contests/{any}/submissions/{submission}/files", submission, get_files, write},
      {"POST", "/api/contests/{any}/submissions", handing_in, post_submission, write, false,
       largest_encoded_upload},
      {"POST", "/api/contests/{any}/clarifications", own_account, post_clarification, write},
      // Where DOMjudge's submit client tells a team to look.
      {"GET", "/team/submission/{submission}", submission,
       [](const Visit& visit) { return redirect(submission_path(visit.submission->id)); }},
      {"GET", "/jury/event-feed.ndjson", teachers_own, save_event_feed},
      {"GET", "/jury/scoreboard.json", teachers_own, save_scoreboard},
      {"GET", "/jury/awards.json", teachers_own, save_awards},
      {"GET", "/jury/standings.csv", teachers_own, save_standings},
  };
  static const std::vector<CollectionPatterns> patterns = collection_patterns();
  for (const CollectionPatterns& one : patterns) {
    routes.push_back({"GET", one.list, one.subject, get_collection});
    routes.push_back({"GET", one.object, one.subject, get_object});
  }
  return routes;
}

}  // namespace judge::server
