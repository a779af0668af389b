// Finds a package's statements, validators, graders, visualizers and include/ folders.
#include "base/error.hpp"
#include "base/text.hpp"
#include "base/text_file.hpp"
#include "problem/formats/icpc/entries.hpp"
#include "problem/formats/icpc/testlib.hpp"

namespace judge::icpc {
namespace {

std::string title_in_tex(const fs::path& file) {
  const std::string text = read_text(file);
  const auto between = [&](std::string_view opening, char closing) -> std::string {
    const std::size_t found = text.find(opening);
    if (found == std::string::npos) return {};
    const std::string_view rest = std::string_view(text).substr(found + opening.size());
    return std::string(trim(rest.substr(0, rest.find(closing))));
  };
  const std::string plain = between("plainproblemname:", '\n');
  return plain.empty() ? between("\\problemname{", '}') : plain;
}

/// A folder that is itself one program. Drafts put the program one level deeper.
std::optional<ProgramSource> program_at(const Problem& problem, const std::string& name) {
  auto entries = visible_entries(problem.root / name);
  std::erase_if(entries, is_switched_off);
  if (entries.empty()) return std::nullopt;
  const bool is_wrapped = entries.size() == 1 && entries[0].is_directory();
  return ProgramSource{.name = name,
                       .location = is_wrapped ? entries[0].path() : problem.root / name};
}

/// A folder that holds programs, unless its own scripts make it one.
std::vector<ProgramSource> programs_at(Problem& problem, const std::string& name) {
  const fs::path folder = problem.root / name;
  if (fs::is_regular_file(folder / "build") || fs::is_regular_file(folder / "run")) {
    return {{.name = name, .location = folder}};
  }
  return programs_in(problem, folder, folder);
}

void find_input_validators(Problem& problem) {
  for (const char* name : {"input_validators", "input_format_validators"}) {
    for (ProgramSource& source : programs_at(problem, name)) {
      problem.input_validators.push_back(as_input_validator(problem, std::move(source)));
    }
  }
}

void find_output_validators(Problem& problem, const Declared& declared) {
  const auto single = program_at(problem, "output_validator");
  const auto sources = single ? std::vector{*single} : programs_at(problem, "output_validators");
  const bool is_legacy = declared.version == Version::legacy;
  if (!declared.has_validator.value_or(single || (!is_legacy && !sources.empty()))) {
    if (sources.empty()) return;
    if (!declared.has_validator) {
      throw Error(
          "{}/output_validators: say in problem.yaml whether this is to be used, with "
          "`validation: custom` or `validation: default`",
          problem.root.native());
    }
    problem.warnings.emplace_back(
        "the output validator is not used, because problem.yaml says `validation: default`");
    return;
  }
  if (sources.empty()) {
    throw Error("{}: the problem declares an output validator, but there is none; put it in {}/",
                problem.root.native(), is_legacy ? "output_validators" : "output_validator");
  }
  if (declared.is_interactive) return take_interactor(problem, sources);
  if (sources.size() > 1 && problem.limits.passes > 1) {
    throw Error("{}/output_validators: this kind of problem takes one validator; remove the others",
                problem.root.native());
  }
  for (const ProgramSource& source : sources) {
    problem.output_validators.push_back(as_output_validator(problem, source));
  }
}

void find_grader(Problem& problem) {
  const auto graders = programs_at(problem, "graders");
  if (graders.size() > 1) {
    throw Error("{}/graders: holds {} programs; keep one", problem.root.native(), graders.size());
  }
  if (!graders.empty()) problem.grader = graders[0];
}

}  // namespace

void find_statements(Problem& problem) {
  for (const char* folder : {"statement", "problem_statement", ""}) {
    for (const auto& entry : visible_entries(problem.root / folder)) {
      const std::string name = entry.path().filename();
      const auto parts = split(name, '.');
      if (parts.size() < 2 || parts.size() > 3 || lowercase(parts[0]) != "problem") continue;
      const std::string kind = lowercase(parts.back());
      if (kind != "tex" && kind != "md" && kind != "pdf" && kind != "html" && kind != "txt")
        continue;
      if (!entry.is_regular_file() || !is_within(fs::canonical(entry.path()), problem.root))
        continue;
      const std::string language(parts.size() == 3 ? parts[1] : "en");
      fs::path& known = problem.statements[language];
      // A document beside its source was made from it.
      const bool is_made = name_matches(known, {"*.pdf", "*.html"});
      const bool is_source = kind == "tex" || kind == "md";
      if (known.empty() || (is_made && is_source)) known = entry.path();
      if (kind == "tex" && problem.title.empty()) problem.title = title_in_tex(entry.path());
    }
  }
  if (problem.title.empty()) problem.title = problem.name;
}

void find_programs(Problem& problem, const Declared& declared) {
  find_input_validators(problem);
  find_output_validators(problem, declared);
  find_grader(problem);
  problem.static_validator = program_at(problem, "static_validator");
  problem.input_visualizer = program_at(problem, "input_visualizer");
  problem.output_visualizer = program_at(problem, "output_visualizer");
  for (const auto& entry : visible_entries(problem.root / "include")) {
    if (entry.is_directory()) {
      problem.includes[entry.path().filename()] = entry.path();
    } else if (!name_matches(entry.path(), {"readme*", "*.md"})) {
      throw Error(
          "{}: is given to no program from there; move it to its language's folder, such as "
          "include/python3/, or to include/default/",
          entry.path().native());
    }
  }
}

}  // namespace judge::icpc
