#include "setting/export/export.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "problem/contest.hpp"
#include "problem/formats/assignment/assignment.hpp"
#include "setting/export/contents.hpp"
#include "setting/export/handout/handout.hpp"
#include "setting/export/shape_validator.hpp"
#include "setting/export/validators.hpp"
#include "setting/verify/verify.hpp"
#include "testdata/generate/package_files.hpp"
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

// A contest's export takes its problems.yaml along, but one problem's does not.
void require_own_time_limit(const PackedProblem& packed, const ProblemFolder& folder) {
  const PackageContents& contents = packed.contents;
  if (!contents.files_in(".timelimit").empty()) return;
  const Yaml metadata = Yaml::parse(contents.text_of("problem.yaml"), "problem.yaml");
  if (metadata["limits"]["time_limit"] ||
      listed_time_limit(folder.origin) != packed.problem.limits.time)
    return;
  throw Error(
      "the zip would not have the time limit that the contest's problems.yaml gives; state it in "
      "problem.yaml as in `limits: {{time_limit: 2}}`, or export the whole contest");
}

// Given generators.yaml, BAPCtools would make the data again, which it cannot always do.
void drop_what_stays_here(const Problem& problem, const fs::path& file, PackageContents& contents) {
  contents.drop(generators_file(""));
  contents.drop(std::string(checksums_name));
  contents.drop(std::string(provenance_name));
  contents.drop(fs::weakly_canonical(fs::absolute(file)).lexically_relative(problem.root));
}

std::vector<std::string> faults_in(const Verification& verification) {
  std::vector<std::string> faults;
  if (!verification.failure.empty()) faults.push_back(verification.failure);
  for (const Check& check : verification.checks) {
    std::ranges::copy(check.errors, std::back_inserter(faults));
  }
  for (const VerifiedSubmission& submission : verification.submissions) {
    if (submission.result && submission.result->verdict == Verdict::JE) {
      faults.push_back(submission.name + ": " + submission.result->message);
    } else if (!submission.as_expected()) {
      faults.push_back(submission.name + ": " + submission.breaches.front());
    }
  }
  return faults;
}

// A package is named by its folder or its zip, and DOMjudge alone is lenient about that.
void warn_of_zip_name(ExportResult& result) {
  const std::string stem = result.file.stem();
  std::string plain = lowercase(stem);
  std::erase_if(plain, [](char c) { return (c < 'a' || c > 'z') && (c < '0' || c > '9'); });
  if (plain == stem || result.form == PackageForm::domjudge) return;
  result.warnings.push_back(fmt::format(
      "the format allows only a-z and 0-9 in a package's name; call the zip, and the folder that "
      "you unpack it into, {}",
      plain.empty() ? "by those" : plain));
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

std::optional<std::string> warning_of_unverified(const Verification& verification) {
  const std::vector<std::string> faults = faults_in(verification);
  if (faults.empty()) return std::nullopt;
  return fmt::format("{} fails `judge verify`{}: {}", verification.name,
                     faults.size() == 1 ? "" : fmt::format(" with {} errors, first", faults.size()),
                     trim(faults.front()));
}

PackedProblem pack_problem(Engine& engine, const ProblemFolder& folder, const fs::path& out,
                           std::optional<PackageForm> form) {
  Problem problem = open_problem(engine, folder, CasesNeeded::all);
  require_exportable(problem);
  const bool is_legacy = problem.layout.dialect == Dialect::icpc_legacy;
  ExportResult result{.problem = problem.name,
                      .form = form.value_or(is_legacy ? PackageForm::legacy : PackageForm::current),
                      .cases = problem.cases.size()};

  engine.observer.begin("Packing " + problem.name, 0);
  PackageContents contents(problem);
  drop_what_stays_here(problem, out, contents);
  problem = with_portable_validators(std::move(problem), contents);
  put_shape_validator(problem, contents);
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
    place_group_settings(problem, contents);
  } else {
    convert_to_current(problem, metadata, contents);
  }
  if (result.form == PackageForm::bapctools) {
    convert_markdown_statements(problem, metadata, "statement", contents);
  }
  result.warnings = std::move(contents.warnings);
  return {std::move(problem), std::move(contents), std::move(result)};
}

ExportResult export_problem(Engine& engine, const fs::path& location, const fs::path& file,
                            const ExportOptions& options) {
  if (options.form == PackageForm::handout) return export_handout(engine, location, file);
  const ProblemFolder folder = open_folder(locate_problem(location));
  const PackedProblem packed = pack_problem(engine, folder, file, options.form);
  require_own_time_limit(packed, folder);
  ExportResult result = packed.result;
  result.file = file;
  std::vector<ZipEntry> entries = packed.contents.entries();
  result.files = entries.size();
  write_zip(file, std::move(entries));
  result.size = {fs::file_size(file)};
  warn_of_zip_name(result);
  if (!options.verifies) return result;
  for (const Verification& verification : verify(engine, {&location, 1}, {})) {
    if (const auto warning = warning_of_unverified(verification))
      result.warnings.push_back(*warning);
  }
  return result;
}

}  // namespace judge
