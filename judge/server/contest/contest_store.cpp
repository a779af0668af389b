#include "server/contest/contest_store.hpp"

#include "server/state/record.hpp"
#include "server/state/settings.hpp"

namespace judge::server {

template <>
inline constexpr std::array field_names<ContestTimes>{"start", "duration", "freeze"};
template <>
inline constexpr std::array field_names<Schedule>{"times", "thawed", "finalized"};
template <>
inline constexpr std::array field_names<ProblemFacts>{"time_limit", "cases", "max_score", "digest"};
template <>
inline constexpr std::array field_names<Disqualification>{"is_in_force", "changed"};
template <>
inline constexpr std::array field_names<ContestControl>{
    "schedule", "stated_times",  "times_changed", "state_changed", "disqualifications",
    "facts",    "facts_changed", "setup_digest",  "setup_changed"};
template <>
inline constexpr std::array field_names<ContestJudgement>{
    "verdict",      "score",         "subtasks",       "started", "ended",
    "max_run_time", "is_overruling", "problem_digest", "changed"};
template <>
inline constexpr std::array field_names<ContestRun>{"ordinal", "verdict", "time"};
template <>
inline constexpr std::array field_names<Rejudging>{"asked", "is_done", "judgement"};
template <>
inline constexpr std::array field_names<ContestSubmission>{
    "id",   "team",       "problem", "language",  "entry_point",
    "time", "judgements", "is_held", "rejudging", "changed"};
template <>
inline constexpr std::array field_names<Clarification>{"id",      "from", "to",     "reply_to",
                                                       "problem", "text", "changed"};

namespace {

constexpr std::string_view control_setting = "contest";

template <typename Item>
void load_all(Database& database, const char* sql,
              std::vector<std::shared_ptr<const Item>>& items) {
  database.read(sql, {}, [&](const Row& row) {
    items.push_back(std::make_shared<Item>(value_in<Item>(row.bytes(0))));
  });
}

}  // namespace

bool holds_contest(Database& database) {
  return setting_called(database, control_setting).has_value();
}

ContestState load_contest(Database& database) {
  ContestState state;
  if (const auto control = setting_called(database, control_setting))
    state.control = value_in<ContestControl>(*control);
  load_all(database, "SELECT record FROM contest_submissions ORDER BY submission",
           state.submissions);
  load_all(database, "SELECT record FROM clarifications ORDER BY id", state.clarifications);
  return state;
}

void store(Connection& connection, const ContestControl& control) {
  store_setting(connection, control_setting, cbor_of(control));
}

void store(Connection& connection, const ContestSubmission& submission) {
  connection.run("REPLACE INTO contest_submissions VALUES (?, ?)",
                 {submission.id, Blob{cbor_of(submission)}});
}

void store(Connection& connection, const Clarification& clarification) {
  connection.run("INSERT INTO clarifications VALUES (?, ?)",
                 {clarification.id, Blob{cbor_of(clarification)}});
}

void store_runs(Connection& connection, SubmissionId submission, std::size_t judgement,
                const std::vector<ContestRun>& runs) {
  connection.run("REPLACE INTO contest_runs VALUES (?, ?, ?)",
                 {submission, judgement, Blob{cbor_of(runs)}});
}

std::vector<ContestRun> runs_of(Database& database, SubmissionId submission,
                                std::size_t judgement) {
  std::vector<ContestRun> runs;
  database.read("SELECT record FROM contest_runs WHERE submission = ? AND judgement = ?",
                {submission, judgement},
                [&](const Row& row) { runs = value_in<std::vector<ContestRun>>(row.bytes(0)); });
  return runs;
}

void store_rejudged(Connection& connection, SubmissionId submission, const Judgement& judgement) {
  connection.run("REPLACE INTO rejudged VALUES (?, ?)", {submission, Blob{record_of(judgement)}});
}

std::optional<Judgement> rejudged_of(Database& database, SubmissionId submission) {
  std::optional<Judgement> found;
  database.read("SELECT record FROM rejudged WHERE submission = ?", {submission},
                [&](const Row& row) { found = judgement_in(row.bytes(0)); });
  return found;
}

void drop_rejudged(Connection& connection, SubmissionId submission) {
  connection.run("DELETE FROM rejudged WHERE submission = ?", {submission});
}

}  // namespace judge::server
