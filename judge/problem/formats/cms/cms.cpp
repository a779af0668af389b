#include "problem/formats/cms/cms.hpp"

#include "base/error.hpp"
#include "base/text.hpp"
#include "problem/formats/cms/task.hpp"
#include "problem/formats/icpc/entries.hpp"
#include "problem/formats/icpc/package.hpp"
#include "problem/human_languages.hpp"

namespace judge::cms {
namespace {

// From "version" on, they concern only a contest's server or its booklet.
constexpr std::string_view task_keys =
    "name nome_breve title nome time_limit timeout memory_limit memlimit infile outfile "
    "output_only score_type score_type_parameters n_input total_value primary_language "
    "version score_mode score_precision feedback_level public_testcases risultati difficulty "
    "syllabuslevel user_io num_processes max_submission_number max_user_test_number "
    "min_submission_interval min_user_test_interval token_mode token_max_number "
    "token_min_interval token_gen_initial token_gen_number token_gen_interval token_gen_max "
    "token_initial token_max token_total token_gen_time controller_time_limit "
    "controller_wall_time_limit controller_memory_limit controller_process_limit "
    "interactive_concurrent";

Settings read_settings(const fs::path& root) {
  const auto original = icpc::find_inside(root, "task.yaml.orig");
  return {Yaml::load(original ? *original : icpc::find_inside(root, "task.yaml").value()),
          original.has_value()};
}

const Yaml& english_or_italian(const Yaml& yaml, const char* english, const char* italian) {
  return yaml.has(english) ? yaml[english] : yaml[italian];
}

bool is_plain_name(std::string_view name) {
  return !name.empty() && !name.starts_with('.') && name.find_first_of("/\n") == name.npos;
}

std::optional<std::string> stream_file_of(const Settings& settings, const char* key,
                                          const char* usual) {
  if (!settings.yaml.has(key) && !settings.is_task_makers) return usual;
  const Yaml& name = settings.yaml[key];
  if (!name || name.text().empty()) return std::nullopt;
  if (!is_plain_name(name.text())) {
    name.fail(fmt::format("`{}` must be a plain file name, or \"\" for the standard stream", key));
  }
  return name.text();
}

void apply_settings(const Settings& settings, Problem& problem) {
  const Yaml& yaml = settings.yaml;
  if (!yaml.is_map()) yaml.fail("a CMS task needs its settings here, such as time_limit: 1");
  problem.warnings = yaml.unknown_keys(split(task_keys, ' '));
  if (yaml["output_only"] && yaml["output_only"].boolean()) {
    yaml["output_only"].fail("CMS's output-only tasks are not supported, as judge runs programs");
  }
  const Yaml& name = english_or_italian(yaml, "name", "nome_breve");
  if (name && !settings.is_task_makers) {
    if (!is_plain_name(name.text())) name.fail("`name` must be a short name such as two-sum");
    problem.name = name.text();
  }
  const Yaml& title = english_or_italian(yaml, "title", "nome");
  problem.title = title ? title.text() : problem.name;
  if (const Yaml& time = english_or_italian(yaml, "time_limit", "timeout")) {
    problem.limits.time = icpc::time_limit_in(time);
  }
  if (const Yaml& memory = english_or_italian(yaml, "memory_limit", "memlimit")) {
    problem.limits.memory = icpc::memory_limit_in(memory);
  }
  problem.input_file = stream_file_of(settings, "infile", "input.txt");
  problem.output_file = stream_file_of(settings, "outfile", "output.txt");
}

// Unless it uses its standard streams, a stub opens the two pipes that its arguments name.
void name_pipes_to_manager(const Settings& settings, Problem& problem) {
  const Yaml& stated = settings.yaml["user_io"];
  const std::string way = stated ? stated.text() : settings.is_task_makers ? "std_io" : "fifo_io";
  if (way == "std_io") return;
  if (way != "fifo_io") stated.fail("`user_io` must be std_io or fifo_io");
  for (TestCase& test : problem.cases) test.arguments = {"/dev/stdin", "/dev/stdout"};
}

// A statement is named after its language, unless it is in the task's first one.
void find_task_statements(const Settings& settings, Problem& problem) {
  const Yaml& stated = settings.yaml["primary_language"];
  const std::string primary = stated ? stated.text() : settings.is_task_makers ? "en" : "it";
  for (const char* folder : {"statement", "testo"}) {
    for (const auto& entry : icpc::visible_entries(problem.root / folder)) {
      if (!name_matches(entry.path(), {"*.pdf", "*.tex", "*.typ", "*.md"})) continue;
      if (!entry.is_regular_file() || !is_within(fs::canonical(entry), problem.root)) continue;
      const std::string stem = entry.path().stem();
      // Figures and editorials lie there too.
      const auto language = stem == folder ? primary : human_language_code(stem);
      if (language) problem.statements.emplace(*language, entry.path());
    }
  }
}

}  // namespace

bool is_task(const fs::path& folder) {
  return fs::exists(folder / "task.yaml") || fs::exists(folder / "task.yaml.orig");
}

Problem load(const fs::path& root) {
  Problem problem{
      .name = root.filename(),
      .format = "CMS",
      .layout = {.is_loose = false, .has_case_index = true, .submissions_folder = root / "sol"},
      .root = root,
      .limits = {.output = mib(256)},
      .time_rule = {.is_binding = false},
      .is_scoring = true,
      .macros = {"EVAL"}};
  const Settings settings = read_settings(root);
  apply_settings(settings, problem);
  find_task_statements(settings, problem);
  read_programs(problem, settings);
  TestList list = read_test_list(root, settings);
  read_score_type(settings, list);
  read_groups(problem, list);
  if (problem.interactor) name_pipes_to_manager(settings, problem);
  read_solutions(problem, list);
  locate_data(problem, list);
  return problem;
}

}  // namespace judge::cms
