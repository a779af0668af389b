// What the importer of DOMjudge 8.3 and 9.0 reads. It takes the time limit from .timelimit and one
// set of flags from problem.yaml, and passes over all settings under data/.
#include <algorithm>

#include "base/text.hpp"
#include "problem/shown.hpp"
#include "setting/export/contents.hpp"
#include "setting/yaml_text.hpp"

namespace judge {
namespace {

constexpr const char* domjudge_validator = "output_validators/validator";

void refuse_for_domjudge_if(bool is_used, std::string_view feature, std::string_view remedy) {
  if (is_used) throw Error("DOMjudge's releases would ignore {}; {}", feature, remedy);
}

void require_domjudge_features(const Problem& problem, const Yaml& metadata) {
  const auto refuse_if = [](bool is_used, std::string_view feature) {
    refuse_for_domjudge_if(is_used, feature, "remove that, or leave out --to for another judge");
  };
  refuse_if(problem.is_scoring, "the scores of `type: scoring`");
  refuse_if(problem.static_validator.has_value(), "the static validator");
  refuse_if(!problem.groups.empty(), "the grading rules in testdata.yaml");
  refuse_if(problem.limits.passes > 1, "the passes of `type: multi-pass`, before 9.0");
  refuse_if(problem.output_validators.size() > 1, "all output validators but one");
  refuse_if(!problem.includes.empty(), "the files in include/");
  refuse_if(!problem.languages.empty(), "the list of `languages`");
  refuse_if(metadata["allow_file_writing"] && problem.allows_file_writing,
            "`allow_file_writing: true`");
  for (const TestCase& test : problem.cases) {
    refuse_if(!test.arguments.empty() || test.files, "the arguments or files of " + test.name);
  }
}

std::string domjudge_flags(const Problem& problem) {
  const TestCase& first = problem.cases.front();
  const std::vector<std::string>& flags = first.output_validator_arguments;
  for (const TestCase& test : problem.cases) {
    refuse_for_domjudge_if(
        test.output_validator_arguments != flags,
        fmt::format("that {} and {} have different validator arguments", first.name, test.name),
        "give all cases the same ones, in data/test_group.yaml");
  }
  std::string joined = join(flags, " ");
  refuse_for_domjudge_if(split_words(joined) != flags, "the spaces within a validator argument",
                         "split it");
  refuse_for_domjudge_if(problem.interactor && !flags.empty(), "the interactor's arguments",
                         "put their values in its source or in the cases");
  refuse_for_domjudge_if(
      problem.deciders().empty() && std::ranges::count(flags, "line_sensitive") > 0,
      "line_sensitive", "use space_change_sensitive or an output validator");
  return joined;
}

// It puts all the files in one folder and, without a script, builds the first source that it finds.
void require_buildable_validator(const PackageContents& contents) {
  const std::vector<std::string> files = contents.files_in(domjudge_validator);
  if (files.empty()) return;
  const auto count = [&](std::initializer_list<const char*> patterns) {
    return std::ranges::count_if(
        files, [&](const fs::path& file) { return name_matches(file, patterns); });
  };
  const auto is_nested = [](const fs::path& file) {
    return file.parent_path() != domjudge_validator;
  };
  refuse_for_domjudge_if(std::ranges::any_of(files, is_nested), "the output validator's subfolders",
                         "keep its files in one folder");
  if (count({"build", "run"}) == 0 && count({"*.c", "*.cpp", "*.cc", "*.java", "*.py"}) != 1) {
    throw Error(
        "DOMjudge builds an output validator only from one .c, .cpp, .java or .py file; add a "
        "`build` script that makes a program named `run`");
  }
}

void convert_data_to_domjudge(const Problem& problem, PackageContents& contents) {
  const std::string original = ".data/";
  contents.move("data", ".data");
  for (const TestCase& test : problem.cases) {
    const std::string rest = test.name.substr(test.name.find('/') + 1);
    std::string base = (test.is_sample ? "data/sample/" : "data/secret/") + rest;
    // Teams can download a sample, so one that keeps its files from them becomes secret.
    if (test.is_sample && hides_its_files(test)) {
      base = "data/secret/0-sample/" + rest;
      const std::string shown = "attachments/sample-" + replace_all(rest, "/", "-");
      if (test.shown.input) contents.put_case_file(shown + ".in", *test.shown.input);
      if (test.shown.answer) contents.put_case_file(shown + ".ans", *test.shown.answer);
      if (test.shown.interaction)
        contents.put_case_file(shown + ".interaction", *test.shown.interaction);
    }
    if (!contents.files_in(base + ".in").empty()) {
      throw Error("two cases would become {}; rename one", base);
    }
    contents.put_case_file(base + ".in", test.input);
    contents.put_case_file(base + ".ans", *test.answer);
    if (!test.description.empty()) contents.put_text(base + ".desc", test.description + "\n");
    for (const char* ending : {".png", ".jpg", ".jpeg"}) {
      contents.move(original + test.name + ending, base + ending);
    }
  }
  for (const fs::path& file : lone_transcripts(problem.root)) {
    contents.put_case_file("attachments/sample-" + file.filename().native(), file);
  }
  contents.drop(".data");
}

// It shows one file, named problem.pdf, problem.html or problem.txt.
void put_domjudge_statement(const Problem& problem, PackageContents& contents) {
  for (const std::string ending : {".pdf", ".html", ".txt", ".md"}) {
    for (const std::string folder : {"", "statement/", "problem_statement/"}) {
      std::vector<std::string> languages{"", ".en"};
      for (const auto& [language, file] : problem.statements) languages.push_back("." + language);
      for (const std::string& language : languages) {
        const std::string name = fmt::format("{}problem{}{}", folder, language, ending);
        if (contents.files_in(name).empty()) continue;
        if (ending == ".md") {
          contents.put_text("problem.txt",
                            expand_constants(contents.text_of(name), problem.constants));
        } else {
          contents.move(name, "problem" + ending);
        }
        return;
      }
    }
  }
  contents.warnings.emplace_back(
      "DOMjudge will have no statement; make statement/problem.en.pdf with `judge statement`");
}

}  // namespace

void put_domjudge_time_limit(const Problem& problem,
                             std::initializer_list<std::string_view> ini_keys,
                             PackageContents& contents) {
  contents.put_text(".timelimit", fmt::format("{}\n", problem.limits.time.value().count()));
  const std::string name = "domjudge-problem.ini";
  if (contents.files_in(name).empty()) return;
  const std::string text = contents.text_of(name);
  std::string kept;
  for (const std::string_view line : split(text, '\n')) {
    const std::string key = lowercase(trim(line.substr(0, line.find('='))));
    if (!key.empty() && std::ranges::count(ini_keys, key) == 0) kept.append(line) += '\n';
  }
  contents.put_text(name, kept);
}

void convert_to_domjudge(const Problem& problem, const Yaml& metadata, PackageContents& contents) {
  require_domjudge_features(problem, metadata);
  std::string text = legacy_description(problem, metadata);
  if (const std::string flags = domjudge_flags(problem); !flags.empty()) {
    text += fmt::format("validator_flags: {}\n", yaml_quoted(flags));
  }
  // No program may write files there, so this holds although it is not read.
  if (!problem.allows_file_writing) text += "allow_file_writing: false\n";
  // Both are stated, since a server's defaults need not be ours.
  text += fmt::format("limits:\n  memory: {}\n  output: {}\n", in_mebibytes(problem.limits.memory),
                      in_mebibytes(problem.limits.output));
  for (const char* key : {"code", "compilation_time", "compilation_memory", "validation_time",
                          "validation_memory", "validation_output"}) {
    if (!metadata["limits"][key]) continue;
    contents.warnings.push_back(fmt::format(
        "DOMjudge has one `{}` limit for all problems; set it in its configuration", key));
  }
  contents.put_text("problem.yaml", text);
  put_domjudge_time_limit(problem, {"timelimit", "special_compare", "special_run"}, contents);
  put_domjudge_statement(problem, contents);
  convert_data_to_domjudge(problem, contents);
  convert_files_to_legacy(problem, metadata, contents);
  require_buildable_validator(contents);
}

}  // namespace judge
