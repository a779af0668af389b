// The JSON is written directly, since a tree of all its cells takes longer than the ranking.
#include "server/api/scoreboard.hpp"

#include <fmt/compile.h>

#include <algorithm>

#include "base/text.hpp"
#include "base/text_file.hpp"
#include "classroom/gradebook/csv.hpp"
#include "server/api/objects.hpp"

namespace judge::server::api {
namespace {

// Ends the object too.
void append_time(std::string& text, std::optional<std::chrono::minutes> time) {
  if (time) text.append(",\"time\":").append(std::to_string(time->count()));
  text += '}';
}

void append_cell(std::string& text, const ProblemStanding& cell, bool ranks_by_score) {
  text.append(",\"num_judged\":").append(std::to_string(cell.judged));
  text.append(",\"num_pending\":").append(std::to_string(cell.pending));
  if (ranks_by_score) {
    text += fmt::format(FMT_COMPILE(",\"score\":{}"), cell.score);
  } else {
    text += cell.is_solved ? ",\"solved\":true" : ",\"solved\":false";
  }
  append_time(text, cell.time);
}

std::string minutes_text(std::optional<std::chrono::minutes> time) {
  return time ? std::to_string(time->count()) : "";
}

}  // namespace

std::string scoreboard_text(const ContestView& contest, std::string_view group) {
  const Scoreboard board = contest.scoreboard();
  std::vector<std::string> cell_starts;
  for (const ContestProblem& problem : contest.problems())
    cell_starts.push_back((cell_starts.empty() ? "" : ",") +
                          ("{\"problem_id\":" + text_of(problem.id)));

  std::string text = fmt::format(
      R"({{"time":"{}","contest_time":"{}","state":{},"rows":[)", absolute_time(contest.now()),
      relative_time(contest.contest_time(contest.now())), text_of(state_object(contest)));
  for (const auto& [place, rank] : board.placings_in(group)) {
    const TeamStanding& row = board.rows[place];
    if (!text.ends_with('[')) text += ',';
    text += fmt::format(R"({{"rank":{},"team_id":{},"score":{{)", rank,
                        text_of(board.teams[row.team]->id));
    text += contest.ranks_by_score() ? fmt::format(R"("score":{})", row.score)
                                     : fmt::format(R"("num_solved":{},"total_time":{})", row.solved,
                                                   row.penalty.count());
    append_time(text, row.last_time);
    text += R"(,"problems":[)";
    for (std::size_t problem = 0; problem < cell_starts.size(); ++problem) {
      text += cell_starts[problem];
      append_cell(text, row.problems[problem], contest.ranks_by_score());
    }
    text += "]}";
  }
  text += "]}\n";
  return text;
}

std::string standings_csv(const ContestView& contest) {
  const bool by_score = contest.ranks_by_score();
  std::vector<std::string> cells{"rank", "id", "team", "organization",
                                 by_score ? "score" : "solved"};
  if (!by_score) cells.emplace_back("penalty");
  for (const ContestProblem& problem : contest.problems()) {
    cells.push_back(problem.label + (by_score ? " score" : " tries"));
    cells.push_back(problem.label + " minute");
  }
  std::string text = std::string(byte_order_mark) + csv_record(cells);

  std::map<std::string_view, std::string> organizations;
  for (const Organization& one : contest.participants().organizations)
    organizations[one.id] = one.name;
  const Scoreboard board = contest.scoreboard();
  for (const TeamStanding& row : board.rows) {
    const Team& team = *board.teams[row.team];
    cells = {std::to_string(row.rank), team.id, printable(team.shown_name()),
             printable(organizations[team.organization]),
             by_score ? fmt::to_string(row.score) : std::to_string(row.solved)};
    if (!by_score) cells.push_back(minutes_text(row.penalty));
    for (const ProblemStanding& cell : row.problems) {
      cells.push_back(by_score ? fmt::to_string(cell.score) : std::to_string(cell.judged));
      cells.push_back(minutes_text(cell.time));
    }
    text += csv_record(cells);
  }
  return text;
}

}  // namespace judge::server::api
