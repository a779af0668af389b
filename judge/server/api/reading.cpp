// The endpoints that are read, but for the feed, and the jury's files of them.
#include <algorithm>

#include "base/text.hpp"
#include "base/version.hpp"
#include "server/api/endpoints.hpp"
#include "server/api/event_feed.hpp"
#include "server/api/scoreboard.hpp"
#include "server/web/responses.hpp"

namespace judge::server::api {
namespace {

// A list as JSON, a piece at a time.
class ListWriter {
 public:
  explicit ListWriter(const Visit& visit)
      : source_{named_contest(visit), visit.site.database, visit.account} {
    const Collection& asked = collection(visit.request.segments.at(3));
    const Json specimen = asked.specimen(source_.contest);
    std::optional<SubmissionId> only;
    for (const http::Field& field : visit.request.fields) {
      if (!field.name.ends_with("_id") || !specimen.contains(field.name)) continue;
      filters_.emplace_back(field.name, text_or_null(field.value));
      if (field.name == "submission_id" || field.name == "judgement_id")
        only = submission_in(field.value);
    }
    listing_ = asked.list(source_, only);
  }
  ListWriter(const ListWriter&) = delete;
  ListWriter& operator=(const ListWriter&) = delete;

  http::Piece next_piece() {
    std::string text = next_part_ == 0 ? "[" : "";
    // Where a filter lets few pass, the others' turns must still come.
    constexpr std::size_t most_objects = 2000;
    for (std::size_t made = 0;
         next_part_ < listing_.parts && text.size() < usual_piece.count && made < most_objects;) {
      for (Json& object : listing_.objects_in(next_part_++)) {
        ++made;
        const auto fits = [&](const auto& one) { return object.at(one.first) == one.second; };
        if (!std::ranges::all_of(filters_, fits)) continue;
        text.append(std::exchange(separator_, ",")).append(text_of(std::move(object)));
      }
    }
    if (next_part_ < listing_.parts) return {std::move(text)};
    return {text + "]\n", http::Piece::Then::end};
  }

 private:
  Source source_;
  std::vector<std::pair<std::string, Json>> filters_;
  Listing listing_;
  std::size_t next_part_ = 0;
  const char* separator_ = "";
};

}  // namespace

const ContestView& named_contest(const Visit& visit) {
  const ContestView& contest = visit.contest.value();
  if (visit.request.segments.at(2) != contest.rules().id)
    throw Refusal(404, fmt::format("The only contest here is \"{}\".", contest.rules().id));
  return contest;
}

http::Response get_information(const Visit&) {
  return json_response({{"version", "2023-06"},
                        {"version_url", "https://ccs-specs.icpc.io/2023-06/contest_api"},
                        {"provider", {{"name", "judge"}, {"version", judge_version()}}}});
}

http::Response get_contests(const Visit& visit) {
  return {200, json_media_type, '[' + text_of(contest_object(*visit.contest)) + "]\n"};
}

http::Response get_contest(const Visit& visit) {
  return json_response(contest_object(named_contest(visit)));
}

http::Response get_access(const Visit& visit) {
  return json_response(access_object(named_contest(visit)));
}

http::Response get_account(const Visit& visit) {
  if (visit.account.role == Role::visitor) throw Refusal(404, "You gave no login and password.");
  return json_response(account_object(named_contest(visit), visit.account));
}

http::Response get_state(const Visit& visit) {
  return json_response(state_object(named_contest(visit)));
}

http::Response get_collection(const Visit& visit) {
  const auto writer = std::make_shared<ListWriter>(visit);
  http::Piece first = writer->next_piece();
  http::Response response{200, json_media_type, std::move(first.text)};
  if (first.then == http::Piece::Then::more)
    response.stream = [writer](const http::Deliver& deliver) { deliver(writer->next_piece()); };
  return response;
}

http::Response get_object(const Visit& visit) {
  const Source source{named_contest(visit), visit.site.database, visit.account};
  const std::string& type = visit.request.segments.at(3);
  const std::string& id = visit.request.segments.at(4);
  const Listing listing = collection(type).list(source, submission_in(id));
  for (std::size_t part = 0; part < listing.parts; ++part) {
    for (Json& object : listing.objects_in(part)) {
      if (object.at("id") == id) return json_response(std::move(object));
    }
  }
  throw Refusal(404, fmt::format("None of the {} has that id.", type));
}

http::Response get_files(const Visit& visit) {
  named_contest(visit);
  std::vector<ZipEntry> entries;
  for (NamedFile& file : files_of(visit.site.database, visit.submission->id))
    entries.push_back({printable(file.name), std::move(file.content)});
  http::Response response = zip_download(visit, "files", std::move(entries));
  response.media_type = "application/zip";
  return response;
}

http::Response get_scoreboard(const Visit& visit) {
  const ContestView& contest = named_contest(visit);
  const std::string_view group = visit.request.field("group_id");
  if (!group.empty() &&
      std::ranges::count(contest.participants().groups, group, &TeamGroup::id) == 0) {
    throw Refusal(400, "There is no such group.");
  }
  return {200, json_media_type, scoreboard_text(contest, group)};
}

http::Response save_scoreboard(const Visit& visit) {
  return download("scoreboard.json", scoreboard_text(*visit.contest));
}

http::Response save_awards(const Visit& visit) {
  Json all = Json::array();
  for (const Award& award : awards_of(*visit.contest)) all.push_back(award_object(award));
  return download("awards.json", json_text(all));
}

http::Response save_standings(const Visit& visit) {
  return download("standings.csv", standings_csv(*visit.contest));
}

}  // namespace judge::server::api
