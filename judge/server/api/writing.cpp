// The endpoints that change something.
#include <algorithm>

#include "base/text.hpp"
#include "server/api/endpoints.hpp"
#include "server/http/base64.hpp"
#include "server/web/contest_submit.hpp"
#include "server/web/uploads.hpp"

namespace judge::server::api {
namespace {

// The standard's margin around a start.
constexpr std::chrono::seconds least_notice{30};

Json object_in(const http::Request& request) {
  constexpr int deepest = 8;
  constexpr int most_items = 500;
  int items = 0;
  const auto bound = [&](int depth, Json::parse_event_t, const Json&) {
    if (depth > deepest || ++items > most_items)
      throw Refusal(400, "The JSON has too many values, or nests too deeply.");
    return true;
  };
  Json object = Json::parse(request.body, bound, false);
  if (!object.is_object())
    throw Refusal(400, "Send a JSON object, with the header Content-Type: application/json.");
  return object;
}

// Empty if it is null or missing.
std::string string_in(const Json& object, const char* name) {
  const auto found = object.find(name);
  if (found == object.end() || found->is_null()) return "";
  if (!found->is_string()) throw Refusal(400, fmt::format("\"{}\" must be a string.", name));
  return *found;
}

std::string required_in(const Json& object, const char* name) {
  std::string value = string_in(object, name);
  if (value.empty()) throw Refusal(400, fmt::format("\"{}\" is missing.", name));
  return value;
}

void refuse_servers_own(const Json& object) {
  for (const char* name : {"id", "time", "contest_time"}) {
    if (!string_in(object, name).empty())
      throw Refusal(400, fmt::format("Leave \"{}\" out; the server sets it.", name));
  }
}

// The viewer's team, or "" for the jury.
std::string sender(const ContestView& contest, const std::string& claimed) {
  std::string own = contest.own_team() != nullptr ? contest.own_team()->id : "";
  if (!claimed.empty() && claimed != own) throw Refusal(403, "You cannot act for that team.");
  return own;
}

NamedFile zip_in(const Json& object) {
  const auto files = object.find("files");
  if (files == object.end() || !files->is_array() || files->size() != 1)
    throw Refusal(400, R"("files" must be one zip archive, as [{"data": "<base64>"}].)");
  const std::string type = string_in(files->front(), "mime");
  if (!type.empty() && type != "application/zip")
    throw Refusal(400, "\"mime\" must be application/zip.");
  std::optional<std::string> zip = http::from_base64(required_in(files->front(), "data"));
  if (!zip) throw Refusal(400, "\"data\" is not base64.");
  return {"files.zip", std::move(*zip)};
}

SentProgram program_in_json(const Visit& visit) {
  const Json object = object_in(visit.request);
  refuse_servers_own(object);
  sender(*visit.contest, string_in(object, "team_id"));
  return {required_in(object, "problem_id"),
          {zip_in(object)},
          required_in(object, "language_id"),
          string_in(object, "entry_point")};
}

// DOMjudge takes each name with and without "_id".
SentProgram program_in_form(const Visit& visit) {
  const http::Request& request = visit.request;
  const auto either = [&](const std::string& name) {
    return std::string(request.field(request.field(name).empty() ? name + "_id" : name));
  };
  sender(*visit.contest, either("team"));
  return {either("problem"), files_in(request), either("language"),
          std::string(request.field("entry_point"))};
}

http::Response created(const Visit& visit, Json object) {
  const std::string location =
      fmt::format("/api/contests/{}/{}/{}", visit.contest->rules().id, visit.request.segments.at(3),
                  object.at("id").get<std::string>());
  http::Response response = json_response(std::move(object), 201);
  response.headers.emplace_back("Location", location);
  return response;
}

std::optional<Instant> instant_in(const Json& object, const char* name) {
  const std::string text = string_in(object, name);
  const std::optional<Instant> instant = parse_instant(text);
  if (!text.empty() && !instant)
    throw Refusal(400,
                  fmt::format("\"{}\" must be a time such as 2027-04-10T10:00:00+02:00.", name));
  return instant;
}

void change_start(const Visit& visit, std::optional<Instant> start) {
  const Instant soonest = visit.contest->now() + least_notice;
  if (visit.contest->schedule().has_started(soonest))
    throw Refusal(403, "The contest has started, or starts within 30 seconds.");
  if (start && *start < soonest) throw Refusal(403, "The start must be 30 seconds away, or more.");
  visit.site.contest->set_start(start);
}

void thaw_at(const Visit& visit, std::optional<Instant> time) {
  const ContestView& contest = *visit.contest;
  if (!time || *time > contest.now() || !contest.schedule().has_ended(*time))
    throw Refusal(403, "A thaw cannot be planned. Give a time between the contest's end and now.");
  if (!contest.schedule().is_frozen(contest.now()))
    throw Refusal(403, "The scoreboard is not frozen.");
  visit.site.contest->thaw();
}

}  // namespace

http::Response post_submission(const Visit& visit) {
  const ContestView& contest = named_contest(visit);
  const bool is_form =
      lowercase(visit.request.header("content-type")).starts_with("multipart/form-data");
  SentProgram sent = is_form ? program_in_form(visit) : program_in_json(visit);
  if (contest.problem(sent.problem) == nullptr)
    refuse_files(400, fmt::format("no problem has the id \"{}\"", shorten(sent.problem, 40)));
  const SubmissionId id = submit_to_contest(visit, std::move(sent));
  const ContestView later = visit.site.contest->view_for(visit.account);
  return created(visit, submission_object(later, later.submission(id).value()));
}

http::Response post_clarification(const Visit& visit) {
  const ContestView& contest = named_contest(visit);
  const Json object = object_in(visit.request);
  refuse_servers_own(object);
  Clarification sent{.from = sender(contest, string_in(object, "from_team_id")),
                     .to = string_in(object, "to_team_id"),
                     .problem = string_in(object, "problem_id"),
                     .text = required_in(object, "text")};
  if (!contest.is_jury() && (sent.from.empty() || !sent.to.empty()))
    throw Refusal(403, "A team can write only to the jury.");
  if (const std::string earlier = string_in(object, "reply_to_id"); !earlier.empty()) {
    sent.reply_to = parse_integer(earlier).value_or(0);
    if (std::ranges::count(contest.clarifications(), sent.reply_to, &Clarification::id) == 0)
      throw Refusal(400, "There is no such question.");
  }
  const std::int64_t id = visit.site.contest->clarify(std::move(sent));
  const ContestView later = visit.site.contest->view_for(visit.account);
  const std::vector<ShownClarification> all = later.clarifications();
  return created(visit,
                 clarification_object(later, *std::ranges::find(all, id, &Clarification::id)));
}

http::Response patch_contest(const Visit& visit) {
  const ContestView& contest = named_contest(visit);
  const Json object = object_in(visit.request);
  if (required_in(object, "id") != contest.rules().id)
    throw Refusal(409, "\"id\" is not the contest's.");
  if (!string_in(object, "countdown_pause_time").empty())
    throw Refusal(400, "The countdown cannot be paused. Set only \"start_time\", to null.");
  if (object.contains("start_time") == object.contains("scoreboard_thaw_time"))
    throw Refusal(400, R"(Give either "start_time" or "scoreboard_thaw_time".)");
  if (object.contains("start_time")) {
    change_start(visit, instant_in(object, "start_time"));
  } else {
    thaw_at(visit, instant_in(object, "scoreboard_thaw_time"));
  }
  return json_response(contest_object(visit.site.contest->view_for(visit.account)));
}

}  // namespace judge::server::api
