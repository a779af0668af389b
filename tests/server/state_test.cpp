#include <gtest/gtest.h>
#include <rapidcheck.h>
#include <rapidcheck/gtest.h>

#include <nlohmann/json.hpp>

#include "base/hash.hpp"
#include "server/contest/contest_store.hpp"
#include "server/state/schema.hpp"
#include "server/state/submissions.hpp"
#include "support/folder.hpp"

namespace judge::server {
namespace {

using test::error_of;
using test::Folder;
using testing::HasSubstr;

SubmissionId store_one(Database& database) {
  const NewSubmission sent{.account = teacher_account(database).id,
                           .problem = "fire",
                           .files = {{"a.py", std::string("\0\xff", 2)}}};
  SubmissionId id = 0;
  database.write([&](Connection& writer) { id = add_submission(writer, sent, [](auto&) {}).id; });
  return id;
}

std::vector<std::string_view> steps_with(std::string_view next) {
  std::vector steps(schema_steps().begin(), schema_steps().end());
  steps.push_back(next);
  return steps;
}

TEST(Schema, ReleasedStepsStayAsTheyAre) {
  EXPECT_EQ(sha256(schema_steps()[0]).substr(0, 16), "988489c93fe27555");
  EXPECT_EQ(sha256(schema_steps()[1]).substr(0, 16), "d3382250447b8d49");
}

TEST(Schema, AMigrationKeepsTheDataAndACopy) {
  const Folder folder;
  const fs::path file = folder / "judge.sqlite";
  {
    Database database(file);
    store_one(database);
  }
  Connection connection(file);
  migrate(connection, file, steps_with("ALTER TABLE files ADD COLUMN added DEFAULT 7"));
  EXPECT_EQ(connection.number("SELECT added FROM files WHERE name = 'a.py'"), 7);
  EXPECT_EQ(connection.number("PRAGMA user_version"), schema_steps().size() + 1);

  Database copy(fmt::format("{}.version-{}", file.native(), schema_steps().size()));
  EXPECT_EQ(files_of(copy, 1).at(0).content, std::string("\0\xff", 2));
  EXPECT_THAT(error_of([&] { Database{file}; }), HasSubstr("use a later judge"));
}

TEST(Schema, AFileOfTheFirstVersionOpensWhole) {
  const Folder folder;
  const fs::path file = folder / "judge.sqlite";
  {
    Connection connection(file);
    migrate(connection, file, schema_steps().first(1));
    const AccountId ada = save_account(connection, {.login = "ada", .role = Role::student});
    add_submission(connection, {.account = ada, .problem = "fire", .files = {{"a.py", "pass"}}},
                   [](auto&) {});
  }
  Database database(file);
  EXPECT_EQ(find_submission(database, 1).value().account, find_login(database, "ada").value().id);
  EXPECT_EQ(files_of(database, 1).at(0).content, "pass");
  EXPECT_THAT(load_contest(database).submissions, testing::IsEmpty());
  EXPECT_TRUE(fs::exists(folder / "judge.sqlite.version-1"));
}

TEST(Schema, AMigrationThatFailsChangesNothing) {
  const Folder folder;
  const fs::path file = folder / "judge.sqlite";
  Database database(file);
  const SubmissionId id = store_one(database);
  Connection connection(file);
  EXPECT_THAT(error_of([&] { migrate(connection, file, steps_with("DELETE FROM files; WRONG")); }),
              HasSubstr("syntax error"));
  EXPECT_EQ(connection.number("PRAGMA user_version"), schema_steps().size());
  EXPECT_EQ(files_of(database, id).size(), 1);
}

TEST(Schema, OtherFilesAreLeftAlone) {
  const Folder folder{{"notes.sqlite", "These are my notes, and they are no database at all.\n"}};
  Connection(folder / "other.sqlite").run_script("CREATE TABLE recipes (name)");
  for (const auto& [name, message] : {std::pair{"notes.sqlite", "not a database"},
                                      {"other.sqlite", "another program's database"}}) {
    const std::string before = folder.read(name);
    EXPECT_THAT(error_of([&, own = name] { Database{folder / own}; }), HasSubstr(message));
    EXPECT_EQ(folder.read(name), before);
  }
}

// Every field that the first release wrote.
TEST(Records, ThoseOfTheFirstReleaseOpenWhole) {
  const std::string excerpt =
      R"({"text": "1 2", "first_line": 3, "mark": 2, "mark_length": 1, "continues": true})";
  const std::string group = R"({"name": "g", "verdict": "WA", "score": 1.5, "max_score": 2.5})";
  const std::string one_case = fmt::format(
      R"({{"name": "c", "verdict": "WA", "cpu": 0.5, "wall": 0.75, "peak_memory": 9, "message": "m",
      "team_message": "t", "score": 0.5, "score_multiplier": 0.25, "points": 1.5, "max_points": 2.5,
      "would_pass_with": "w", "remembered": true, "was_warm": true, "evidence": {{"input": {0},
      "expected": {0}, "actual": {0}, "errors": "e", "transcript": "t", "invocation": "i",
      "picture": {{"image": "i", "media_type": "m", "file": "f", "text": "t"}}, "compared": "c",
      "files": [{{"name": "f", "content": {0}}}], "dialogue": "d", "report": "r"}}}})",
      excerpt);
  const auto judgement = nlohmann::json::parse(fmt::format(
      R"({{"notes": ["n"], "status": "no-program", "why_not_judged": "w", "language": "c",
      "test_points": 1.5, "test_maximum": 2.5, "files": [{{"name": "a.c", "content": "int"}}],
      "was_run": true, "problem_digest": "d", "judge_error": "j", "advice": "a",
      "own_output": "o", "feedback": {{"diagnostics": "d", "released": [{0}], "groups": [{1}],
      "hidden": ["AC", "TLE"], "hints": ["h"], "group_rules": ["r"], "advice": ["a"], "tests": [{{
      "name": "t", "verdict": "RTE", "points": 1.5, "max_points": 2.5, "is_hidden": true,
      "limit": "l", "advice": "a", "hint": "h"}}]}}, "result": {{"verdict": "WA", "score": 1.5,
      "max_score": 2.5, "message": "m", "language": "c", "diagnostics": "d", "cases": [{0}],
      "groups": [{1}]}}, "explanation": {{"file": "f", "line": 4, "code": "c", "cause": "c",
      "callers": ["f:2"], "test": "t"}}}})",
      one_case, group));
  const auto adjustment = nlohmann::json::parse(
      R"({"hand_points": {"Style": 1.5}, "marked_submission": 7, "override_mark": 9.5,
      "extension_days": 0.5, "extra_attempts": 2, "comment": "c"})");
  const auto expect_kept = [](const nlohmann::json& old, auto open) {
    std::string bytes;
    nlohmann::json::to_cbor(old, bytes);
    const auto kept = nlohmann::json::from_cbor(record_of(open(bytes))).flatten();
    const auto fields = old.flatten();
    for (const auto& [place, value] : fields.items()) EXPECT_EQ(kept.at(place), value) << place;
  };
  expect_kept(judgement, judgement_in);
  expect_kept(adjustment, adjustment_in);
}

RC_GTEST_PROP(Records, HoldAnyBytes, (const std::string& bytes)) {
  const Judgement read = judgement_in(record_of(Judgement{.files = {{bytes, bytes}}}));
  RC_ASSERT(read.files.at(0).name == bytes);
  RC_ASSERT(read.files.at(0).content == bytes);
}

}  // namespace
}  // namespace judge::server
