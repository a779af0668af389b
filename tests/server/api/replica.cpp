#include "server/api/replica.hpp"

#include <gtest/gtest.h>
#include <re2/re2.h>

#include "base/text.hpp"

namespace judge::test {
namespace {

const std::map<std::string, std::string>& types_by_reference() {
  static const std::map<std::string, std::string> types{{"team_id", "teams"},
                                                        {"team_ids", "teams"},
                                                        {"from_team_id", "teams"},
                                                        {"to_team_id", "teams"},
                                                        {"group_ids", "groups"},
                                                        {"organization_id", "organizations"},
                                                        {"problem_id", "problems"},
                                                        {"language_id", "languages"},
                                                        {"submission_id", "submissions"},
                                                        {"judgement_id", "judgements"},
                                                        {"judgement_type_id", "judgement-types"},
                                                        {"reply_to_id", "clarifications"}};
  return types;
}

void check_form(const std::string& type, const nlohmann::json& object) {
  static const std::map<std::string, std::string> never_null{
      {"contest", "id name formal_name duration scoreboard_type"},
      {"state", ""},
      {"judgement-types", "id name penalty solved"},
      {"languages", "id name entry_point_required extensions compiler runner"},
      {"problems", "id label name ordinal test_data_count"},
      {"groups", "id name"},
      {"organizations", "id name"},
      {"teams", "id label name group_ids"},
      {"accounts", "id username type"},
      {"submissions", "id language_id problem_id team_id time contest_time files"},
      {"judgements",
       "id submission_id judgement_type_id start_time start_contest_time end_time "
       "end_contest_time"},
      {"runs", "id judgement_id ordinal judgement_type_id time contest_time run_time"},
      {"clarifications", "id text time contest_time"},
      {"awards", "id citation team_ids"}};
  for (const std::string& name : split_words(never_null.at(type)))
    EXPECT_TRUE(object.contains(name) && !object[name].is_null()) << name << " in " << object;

  static const RE2 id(R"(\w([\w.-]{0,34}[\w-])?)");
  static const RE2 relative(R"(-?\d+:[0-5]\d:[0-5]\d\.\d{3})");
  static const RE2 absolute(R"(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}[+-]\d\d:\d\d)");
  for (const auto& [name, value] : object.items()) {
    const RE2* form = name == "id"                                                   ? &id
                      : name.ends_with("contest_time") || name.ends_with("duration") ? &relative
                      : name.ends_with("time") || type == "state"                    ? &absolute
                                                                                     : nullptr;
    if (form == nullptr || !value.is_string()) continue;
    EXPECT_TRUE(RE2::FullMatch(value.get<std::string>(), *form)) << name << " in " << object;
  }
}

}  // namespace

void Replica::take(std::string_view lines) {
  for (const std::string_view line : split(lines, '\n')) {
    if (line.empty()) continue;
    const auto event = nlohmann::json::parse(line);
    const std::string type = event.at("type");
    const std::string id = event.at("id").is_null() ? "" : event.at("id");
    EXPECT_EQ(id.empty(), type == "contest" || type == "state") << line;
    token_ = event.at("token");
    const nlohmann::json& data = event.at("data");
    if (data.is_null()) {
      EXPECT_EQ(objects_[type].erase(id), 1U) << line;
      check_unused(type, id);
      continue;
    }
    check_form(type, data);
    check_references(data);
    if (type == "judgements") check_unused("submissions", data.at("submission_id"));
    objects_[type][id] = data;
  }
}

void Replica::check_references(const nlohmann::json& object) const {
  for (const auto& [name, type] : types_by_reference()) {
    if (!object.contains(name)) continue;
    // This goes through a lone id too, and through nothing for a null.
    for (const std::string id : object[name]) {
      EXPECT_TRUE(objects_.contains(type) && objects_.at(type).contains(id))
          << name << " in " << object;
    }
  }
}

void Replica::check_unused(const std::string& type, const std::string& id) const {
  const bool is_judgement = type == "judgements";
  const auto users = objects_.find(is_judgement ? "runs" : "judgements");
  if (type == "runs" || users == objects_.end()) return;
  for (const auto& [its_id, user] : users->second)
    EXPECT_NE(user.at(is_judgement ? "judgement_id" : "submission_id"), id) << user;
}

Replica::Objects Replica::operator[](const std::string& type) const {
  return objects_.contains(type) ? objects_.at(type) : Objects();
}

Replica::Objects Replica::by_id(const nlohmann::json& list) {
  Objects objects;
  for (const nlohmann::json& object : list) objects[object.at("id")] = object;
  return objects;
}

}  // namespace judge::test
