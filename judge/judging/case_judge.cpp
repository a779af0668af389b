#include "judging/case_judge.hpp"

#include <algorithm>
#include <map>
#include <mutex>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "base/version.hpp"
#include "judging/assignment/build_rules.hpp"
#include "judging/assignment/calls/calls.hpp"
#include "judging/assignment/runs/runs.hpp"
#include "judging/assignment/suites/suites.hpp"
#include "judging/case_run.hpp"
#include "judging/source_digest.hpp"
#include "judging/warm_policy.hpp"
#include "problem/identity.hpp"
#include "problem/language_codes.hpp"
#include "toolchain/warm_start.hpp"

namespace judge {
namespace {

struct BuiltTool {
  std::mutex building;
  std::optional<Build> build;
};

BuildRequest request_to_build(const ProgramSource& source, const Problem& problem) {
  return {.source = source.location,
          .companions = source.companions,
          .language = source.language,
          .entry_point = source.entry_point,
          .constants = problem.constants,
          .macros = problem.macros,
          .time_limit = problem.limits.compilation_time,
          .memory_limit = problem.limits.compilation_memory};
}

// A code that nobody knows would fail every program in the language that was meant.
std::string known_language_code(const std::string& code, const LanguageTable& table,
                                const fs::path& place) {
  if (table.find(code) != nullptr) return code;
  if (const auto plain = plain_language_code(code)) return std::string(*plain);
  std::vector<std::string> codes;
  for (const Language& language : table.all()) codes.push_back(language.code);
  throw Error("{}: \"{}\" is not the code of a language; use one such as {}", place.native(), code,
              join(codes, ", "));
}

std::string why_unbuilt(const ProgramSource& source, const Build& build) {
  const auto says = [&](const char* words) {
    return build.diagnostics.find(words) != std::string::npos;
  };
  if (!says("testlib.h: No such file") && !says("'testlib.h' file not found"))
    return build.diagnostics;
  return fmt::format(
      "it includes testlib.h, which does not come with judge. Download "
      "https://raw.githubusercontent.com/MikeMirzayanov/testlib/master/testlib.h and put it in {}/",
      (fs::is_directory(source.location) ? source.location : source.location.parent_path())
          .native());
}

}  // namespace

CaseResult faults_as_verdict(const TestCase& test, const std::function<CaseResult()>& work) {
  try {
    return work();
  } catch (const Cancelled&) {
    throw;
  } catch (const std::runtime_error& fault) {
    return {.name = test.name, .verdict = Verdict::JE, .message = fault.what()};
  }
}

struct CaseJudge::State {
  const Problem& problem;
  Sandbox& sandbox;
  Toolchain& toolchain;
  Cache& cache;
  std::mutex mutex;
  std::map<std::pair<std::string, std::string>, BuiltTool> tools;
  std::string rules_key;
};

CaseJudge::CaseJudge(const Problem& problem, Sandbox& sandbox, Toolchain& toolchain, Cache& cache)
    : state_(new State{problem, sandbox, toolchain, cache}) {
  if (!problem.root.empty()) sandbox.hide(problem.root);
}

CaseJudge::~CaseJudge() = default;

const Problem& CaseJudge::problem() const { return state_->problem; }

Sandbox& CaseJudge::sandbox() const { return state_->sandbox; }

Toolchain& CaseJudge::toolchain() const { return state_->toolchain; }

Cache& CaseJudge::cache() const { return state_->cache; }

BuildRequest CaseJudge::submission_request(const ProgramSource& submission, bool is_jury) const {
  BuildRequest request = request_to_build(submission, problem());
  // An assignment's model is built as a student's work is.
  request.is_jury = is_jury && !problem().assignment;
  request.assignment = rules_to_build(problem());
  request.starts_in_working_directory = true;
  request.code_limit = problem().limits.code;
  request.problem_name = problem().name;
  const LanguageTable& table = state_->toolchain.languages();
  for (const auto& [code, folder] : problem().includes) {
    // A plain language's folder sorts before that of the same with a library, and so wins.
    request.includes.emplace(code == "default" ? code : known_language_code(code, table, folder),
                             folder);
  }
  for (const std::string& code : problem().languages) {
    request.allowed_languages.push_back(known_language_code(
        code, table, problem().root / (problem().assignment ? "assignment.yaml" : "problem.yaml")));
  }
  return request;
}

BuildRequest CaseJudge::own_program_request(const fs::path& source,
                                            const std::optional<std::string>& language) const {
  // The package may build it with files of its own, as from a copy in another folder.
  for (const JurySubmission& submission : problem().submissions) {
    std::error_code missing;
    if (!language && fs::equivalent(source, problem().root / submission.source.name, missing) &&
        !fs::equivalent(source, submission.source.location, missing)) {
      return submission_request(submission.source, true);
    }
  }
  const auto& jury_folder = problem().layout.submissions_folder;
  const bool is_jury = jury_folder && is_within(fs::absolute(source), fs::absolute(*jury_folder));
  BuildRequest request = submission_request(
      {.name = source.filename(), .location = source, .language = language}, is_jury);
  request.is_users_own = true;
  return request;
}

BuildRequest CaseJudge::tool_request(const ProgramSource& source) const {
  BuildRequest request = request_to_build(source, problem());
  request.is_jury = true;
  return request;
}

const Program& CaseJudge::tool(const ProgramSource& source) {
  std::unique_lock finding(state_->mutex);
  BuiltTool& tool = state_->tools[{source.location.native(), source.name}];
  finding.unlock();
  const std::lock_guard building(tool.building);
  if (!tool.build) tool.build = state_->toolchain.build(tool_request(source));
  if (tool.build->program) return *tool.build->program;
  throw Error("{} does not build:\n{}", source.location.native(), why_unbuilt(source, *tool.build));
}

RunLimits CaseJudge::tool_limits() const {
  const ProblemLimits& limits = problem().limits;
  return {.cpu = limits.validation_time,
          .memory = limits.validation_memory,
          .output = limits.validation_output,
          .scratch = mib(64) + limits.validation_output};
}

RunRules CaseJudge::rules_for(const Program& program, const TestCase& test,
                              const CaseOptions& options) const {
  const ProblemLimits& limits = problem().limits;
  const std::optional<Seconds> time = test.time_limit      ? test.time_limit
                                      : options.time_limit ? options.time_limit
                                                           : limits.time;
  if (!time) throw Error("the problem has no time limit; pass --time-limit");
  // A problem that asks for its answer in a file cannot mean to forbid that.
  const bool forbids_file_writing = !problem().allows_file_writing && !problem().output_file;
  return {*time,
          test.memory_limit.value_or(options.memory_limit.value_or(limits.memory)),
          limits.output,
          limits.errors_count_as_output,
          program.out_of_memory_signs,
          forbids_file_writing};
}

CaseResult CaseJudge::judge(const Program& program, const TestCase& test,
                            const CaseOptions& options) {
  CaseResult result = faults_as_verdict(test, [&] {
    const TestContext context{*this, program, test, options};
    if (test.as<RunTest>()) return judge_run(context);
    if (test.as<CallTest>()) return judge_call(context);
    if (const auto* suite = test.as<SuiteTest>()) return judge_suite(context).at(suite->id);
    return CaseRun(*this, test, options).run(program);
  });
  result.name = test.name;
  return result;
}

CaseResult CaseJudge::check(const TestCase& test, const Fd& output) {
  return faults_as_verdict(test, [&] { return CaseRun(*this, test, {}).check(output); });
}

std::string CaseJudge::rules_key() {
  const std::lock_guard lock(state_->mutex);
  if (state_->rules_key.empty()) {
    Key key("rules 1");
    key.add("judge", judge_identity())
        .add("tier", to_string(state_->sandbox.tier()))
        .add("problem", identity_of_rules(problem(), by_content(state_->cache)));
    for (const Validator& decider : problem().deciders())
      key.add("headers", digest_of_included_headers(state_->cache, decider.source));
    state_->rules_key = key.digest();
  }
  return state_->rules_key;
}

std::string CaseJudge::key_of(const Program& program, const TestCase& test,
                              const CaseOptions& options) {
  const Seconds time = options.time_limit.value_or(problem().limits.time.value_or(Seconds()));
  Key key("case result 2");
  key.add("program", program.result_key())
      .add("rules", rules_key())
      .add("case", identity_of(test, by_content(state_->cache)))
      .add("memory", std::to_string(options.memory_limit.value_or(problem().limits.memory).count))
      .add("options", fmt::format("{} {} {} {}", time.count(), options.overrun, options.evidence,
                                  options.evidence_if_passed));
  // A process that has seen hidden cases may have put them in what it printed.
  if (options.starts_warm && program.warm) {
    key.add("warm", program.warm->forks() ? "" : audience_of(test));
  }
  for (const Validator& validator : problem().deciders()) {
    key.add("validator", tool(validator.source).result_key());
  }
  return key.digest();
}

}  // namespace judge
