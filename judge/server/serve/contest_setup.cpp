#include "server/serve/contest_setup.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "problem/contest_file.hpp"
#include "problem/language_codes.hpp"
#include "problem/load.hpp"
#include "render/json.hpp"
#include "server/queue/engines.hpp"
#include "server/state/settings.hpp"

namespace judge::server {
namespace {

/// What the last start found in the files, as JSON.
constexpr std::string_view outline_setting = "contest outline";

void require_fit(const Problem& problem, const fs::path& location) {
  const char* fault = problem.assignment              ? "is an assignment"
                      : problem.lower_score_is_better ? "counts a lower score as better"
                                                      : nullptr;
  if (fault == nullptr) return;
  throw Error("{}: {}, which a contest cannot rank; leave it out of problems.yaml",
              location.native(), fault);
}

Json outline_of_problem(const Contest::Entry& entry, const Json& earlier, bool is_under_way) {
  if (!is_contest_id(entry.id())) {
    if (!entry.fault.empty()) throw Error("{}", entry.fault);
    throw Error("{}: a contest's problem is known by this name; rename it, with {}",
                entry.location.native(), contest_id_rule);
  }
  Problem problem;
  try {
    if (!entry.fault.empty()) throw Error("{}", entry.fault);
    problem = load_problem(entry.location);
  } catch (const std::runtime_error&) {
    if (!is_under_way) throw;
    log_line(
        fmt::format("problem {} does not load; the contest goes on, and the jury can judge its "
                    "submissions again once it is mended",
                    entry.label));
    return earlier.value(entry.id(), Json{{"name", entry.id()}, {"is_scoring", false}});
  }
  require_fit(problem, entry.location);
  return {{"name", problem.title.empty() ? entry.id() : problem.title},
          {"is_scoring", problem.is_scoring}};
}

// DOMjudge's ids, such as py3, kt and rs, are mostly the endings of files.
bool goes_by(const Language& language, const std::string& code) {
  const std::string_view plain =
      plain_language_code(code == "py3" ? "python3" : code).value_or(code);
  if (language.code == plain || language.family == plain) return true;
  return !plain_language_code(code) && std::ranges::count(language.extensions, '.' + code) > 0;
}

std::vector<Language> offered_languages(std::vector<Language> installed,
                                        const ContestRules& rules) {
  const Words& codes = rules.languages;
  if (codes.empty()) return installed;
  const std::string& place = rules.languages_place;
  const LanguageTable table(LanguageTable::user_file());
  for (const std::string& code : codes) {
    const auto is_meant = [&](const Language& language) { return goes_by(language, code); };
    if (std::ranges::any_of(installed, is_meant)) continue;
    if (!plain_language_code(code) && std::ranges::none_of(table.all(), is_meant)) {
      throw Error("{}: \"{}\" in `languages` is no language's code; `judge doctor` lists them",
                  place, code);
    }
    log_line(fmt::format("{}: {} is not installed, so teams cannot use it", place, code));
  }
  std::erase_if(installed, [&](const Language& language) {
    return std::ranges::none_of(codes, [&](const auto& code) { return goes_by(language, code); });
  });
  if (installed.empty())
    throw Error("{}: none of its `languages` is installed; install one, or list others", place);
  return installed;
}

void require_same_contest(const ContestSetup& setup, const Json& earlier) {
  if (const std::string id = earlier.value("id", setup.rules.id); id != setup.rules.id) {
    throw Error(
        "the data folder has submissions to the contest \"{0}\", and this is \"{1}\"; give it "
        "another --data or, if it is the same, put `id: {0}` in contest.yaml",
        id, setup.rules.id);
  }
  if (earlier.value("ranks_by_score", setup.ranks_by_score) != setup.ranks_by_score) {
    throw Error(
        "teams have been judged under another kind of ranking; put `scoreboard_type: {}` in "
        "contest.yaml, or hold the contest anew with another --data",
        setup.ranks_by_score ? "pass-fail" : "score");
  }
}

}  // namespace

ContestSetup contest_setup_of(const Contest& contest, std::vector<Language> installed,
                              const ContestState& stored, Database& database) {
  ContestSetup setup{.rules = read_contest_rules(contest.root), .title = contest.title};
  setup.languages = offered_languages(std::move(installed), setup.rules);

  const Json earlier = Json::parse(setting_called(database, outline_setting).value_or("{}"));
  const bool is_under_way = stored.control.schedule.has_started(std::chrono::system_clock::now());
  Json problems = Json::object();
  bool has_scoring = false;
  for (const Contest::Entry& entry : contest.problems) {
    const Json outline =
        outline_of_problem(entry, earlier.value("problems", Json::object()), is_under_way);
    if (problems.contains(entry.id()))
      throw Error("two problems are called {}; rename one", entry.id());
    problems[entry.id()] = outline;
    setup.problems.push_back({entry.id(), entry.label, outline["name"], entry.rgb, entry.color});
    if (outline["is_scoring"]) has_scoring = true;
  }
  if (problems.empty())
    throw Error("{}: holds no problem; `judge new` starts one", contest.root.native());
  setup.ranks_by_score = setup.rules.ranks_by_score.value_or(has_scoring);

  if (std::ranges::any_of(stored.submissions, [](const auto& one) { return !one->team.empty(); }))
    require_same_contest(setup, earlier);
  const std::string text = json_text(
      {{"id", setup.rules.id}, {"ranks_by_score", setup.ranks_by_score}, {"problems", problems}});
  update_setting(database, outline_setting, text);
  return setup;
}

}  // namespace judge::server
