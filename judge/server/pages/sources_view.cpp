#include "server/pages/sources_view.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "render/html/result_views.hpp"
#include "server/web/responses.hpp"

namespace judge::server {

std::pair<std::string_view, std::string_view> sources_partial() {
  return {
      "sources",
#include "server/pages/embedded/sources.html.inc"
  };
}

void add_sources(Json& view, SubmissionId submission, const std::vector<NamedFile>& files) {
  std::size_t room = kib(96).count;
  view["files_path"] = submission_path(submission) + "/files";
  view["sources"] = Json::array();
  view["are_cut_short"] = false;
  for (const auto& [name, content] : files) {
    if (name.empty()) continue;
    if (room == 0) {
      view["are_cut_short"] = true;
      return;
    }
    view["sources"].push_back(source_view(name, content.substr(0, room), content.size() > room));
    room -= std::min(room, content.size() + 256);
  }
}

}  // namespace judge::server
