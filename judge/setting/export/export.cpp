#include "setting/export/export.hpp"

#include "problem/formats/assignment/assignment.hpp"
#include "setting/export/contents.hpp"
#include "setting/export/handout/handout.hpp"
#include "testdata/generate/package_files.hpp"
#include "testdata/input_shape.hpp"
#include "testdata/open_problem.hpp"
#include "testdata/plan/plan.hpp"

namespace judge {
namespace {

void require_exportable(const Problem& problem) {
  if (problem.assignment) {
    throw Error(
        "{} is an assignment, which no contest system can judge; export it --to handout or --to "
        "gradescope",
        problem.name);
  }
  if (problem.layout.dialect == Dialect::other) {
    throw Error("{} is no ICPC package, and only those can be exported; `judge new` starts one",
                problem.name);
  }
  if (problem.cases.empty()) throw Error("{} has no test cases to export", problem.name);
  for (const TestCase& test : problem.cases) {
    if (!test.answer) throw Error("data/{}.ans is missing; add it before exporting", test.name);
  }
}

// For a problem.yaml that is copied as it is.
void require_portable_limit(const Yaml& short_spelling, bool is_overridden) {
  constexpr std::string_view remedy =
      "state it in problem.yaml as in `limits: {time_limit: 2, memory: 256}`";
  if (short_spelling)
    short_spelling.fail(fmt::format("other judges would drop this limit; {}", remedy));
  if (is_overridden)
    throw Error("the zip would not have the limit that the option gives; {}", remedy);
}

// With the recipe in it, BAPCtools would make the data again, which it cannot always do.
void drop_what_stays_here(const Problem& problem, const fs::path& file, PackageContents& contents) {
  contents.drop(generators_file(""));
  contents.drop(std::string(checksums_name));
  contents.drop(fs::weakly_canonical(fs::absolute(file)).lexically_relative(problem.root));
}

ExportResult export_handout(Engine& engine, const fs::path& location, const fs::path& file) {
  if (engine.settings.time_limit || engine.settings.memory_limit) {
    throw Error(
        "the handout would not have the limit that the option gives; state it in assignment.yaml");
  }
  const ProblemFolder folder = open_folder(locate_problem(location));
  if (!is_assignment(folder.root)) {
    throw Error("{} has no assignment.yaml, and only an assignment has a handout", folder.name);
  }
  const Problem problem = prepare_problem(engine, folder);
  Handout handout = make_handout(engine, problem, file);
  ExportResult result{problem.name, PackageForm::handout, file, handout.tests,
                      handout.entries.size()};
  write_zip(file, std::move(handout.entries));
  result.size = {fs::file_size(file)};
  result.warnings = std::move(handout.warnings);
  return result;
}

}  // namespace

std::string_view to_string(PackageForm form) {
  if (form == PackageForm::handout) return "handout";
  if (form == PackageForm::domjudge) return "domjudge";
  return form == PackageForm::legacy ? "legacy" : "2025-09";
}

ExportResult export_problem(Engine& engine, const fs::path& location, const fs::path& file,
                            std::optional<PackageForm> form) {
  if (form == PackageForm::handout) return export_handout(engine, location, file);
  const Problem problem = open_problem(engine, location, CasesNeeded::all);
  require_exportable(problem);
  const bool is_legacy = problem.layout.dialect == Dialect::icpc_legacy;
  ExportResult result{problem.name,
                      form.value_or(is_legacy ? PackageForm::legacy : PackageForm::current), file,
                      problem.cases.size()};

  engine.observer.begin("Packing " + problem.name, 0);
  PackageContents contents(problem);
  drop_what_stays_here(problem, file, contents);
  if (const auto input = shape::load_for(problem)) {
    contents.put_text("input_validators/input_shape.cpp", validator_source(*input));
  }
  const fs::path metadata_file = problem.root / "problem.yaml";
  const Yaml metadata = fs::exists(metadata_file) ? Yaml::load(metadata_file) : Yaml();
  if (result.form == PackageForm::domjudge) {
    convert_to_domjudge(problem, metadata, contents);
  } else if (result.form == PackageForm::legacy) {
    if (is_legacy) {
      require_portable_limit(metadata["memory_limit"], engine.settings.memory_limit.has_value());
    } else {
      convert_to_legacy(problem, metadata, contents);
    }
    put_domjudge_time_limit(problem, {"timelimit"}, contents);
  } else if (problem.layout.dialect == Dialect::icpc_2025_09) {
    require_portable_limit(metadata["time_limit"], engine.settings.time_limit.has_value());
    require_portable_limit(metadata["memory_limit"], engine.settings.memory_limit.has_value());
  } else {
    convert_to_current(problem, metadata, contents);
  }
  if (result.form == PackageForm::bapctools) {
    convert_markdown_statements(problem, metadata, "statement", contents);
  }

  std::vector<ZipEntry> entries = contents.entries();
  result.files = entries.size();
  write_zip(file, std::move(entries));
  result.size = {fs::file_size(file)};
  result.warnings = std::move(contents.warnings);
  return result;
}

}  // namespace judge
