#include "setting/export/contest/export_contest.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "base/text.hpp"
#include "problem/shown.hpp"
#include "setting/export/contest/contest_files.hpp"
#include "setting/export/contest/export_folder.hpp"
#include "setting/export/handout/handout_files.hpp"
#include "setting/export/handout/sample_files.hpp"
#include "setting/statement/samples.hpp"
#include "setting/verify/verify.hpp"

namespace judge {
namespace {

/// What one problem adds to the export.
struct ContestPart {
  /// Keeps the entries' files alive.
  std::optional<PackedProblem> packed;
  std::string folder;
  std::vector<ZipEntry> entries;
};

// Only what `judge serve` would show a team. No secret case is generated for it.
PackedProblem pack_for_teams(Engine& engine, const ProblemFolder& folder) {
  PackedProblem packed{
      .problem = open_for_statement(engine, folder, [](const Problem&) { return false; })};
  const Problem& problem = packed.problem;
  if (problem.assignment) throw Error("{} is an assignment; export it by itself", problem.name);
  packed.result = {problem.name, PackageForm::handout};
  packed.result.cases = std::ranges::count(problem.cases, true, &TestCase::is_sample) +
                        lone_transcripts(problem.root).size();
  for (const auto& [name, file] : sample_texts(problem)) packed.contents.put_case_file(name, file);
  for (const auto& [name, file] : sample_extras(problem)) packed.contents.put_file(name, file);
  for (const auto& [name, file] : plain_files_beneath(problem.root / "attachments")) {
    packed.contents.put_file("attachments" / fs::path(name), file);
  }
  return packed;
}

PackedProblem pack_for_judges(Engine& engine, const ProblemFolder& folder, const std::string& id,
                              const fs::path& out, std::optional<PackageForm> form) {
  // It takes the id from the zip's name, without any other characters.
  if (form == PackageForm::domjudge && !RE2::FullMatch(id, "[A-Za-z0-9_-]+")) {
    throw Error("DOMjudge takes only letters, digits, - and _ in an id; rename the folder {}", id);
  }
  PackedProblem packed = pack_problem(engine, folder, out, form);
  if (form == PackageForm::domjudge) {
    // These would overrule problems.yaml.
    put_domjudge_time_limit(packed.problem, {"externalid", "short-name"}, packed.contents);
  } else if (!RE2::FullMatch(id, "[a-z0-9]+")) {
    packed.result.warnings.emplace_back(
        "the format allows only a-z and 0-9 in a package's name; rename its folder");
  }
  return packed;
}

ContestPart part_of(Engine& engine, const ProblemSet& set, const Contest::Entry& entry,
                    const fs::path& out, std::optional<PackageForm> form) {
  ContestPart part{.folder = entry.id()};
  if (form == PackageForm::handout) {
    part.folder = replace_all(entry.label, "/", "-") + "-" + entry.id();
    part.packed = pack_for_teams(engine, set.open(entry));
  } else {
    part.packed = pack_for_judges(engine, set.open(entry), entry.id(), out, form);
  }
  part.entries = part.packed->contents.entries();
  part.packed->result.files = part.entries.size();
  return part;
}

std::vector<ZipEntry> entries_in_folder(const ContestPart& part) {
  std::vector<ZipEntry> entries = part.entries;
  for (ZipEntry& entry : entries) entry.name = part.folder + "/" + entry.name;
  return entries;
}

std::string problems_yaml_of(const Contest& contest, std::span<const ContestPart> parts) {
  std::string text;
  for (std::size_t index = 0; index < parts.size(); ++index) {
    if (const auto& packed = parts[index].packed)
      text += problems_yaml_entry(contest.problems[index], index + 1, packed->problem);
  }
  return text;
}

void write_as_zip(std::vector<ZipEntry> files, std::span<const ContestPart> parts,
                  const fs::path& out) {
  for (const ContestPart& part : parts) {
    std::ranges::move(entries_in_folder(part), std::back_inserter(files));
  }
  write_zip(out, std::move(files));
}

// DOMjudge's import-contest script wants each problem's folder, and its web pages each one's zip.
void write_as_folder(Engine& engine, const ExportFolder& folder, std::span<const ZipEntry> files,
                     std::span<const ContestPart> parts, ExportedContest& result) {
  const auto has_zip = [](const ContestPart& part) {
    return part.packed && part.packed->result.form != PackageForm::handout;
  };
  std::set<std::string> names;
  for (const ZipEntry& file : files) names.insert(file.name);
  for (const ContestPart& part : parts) {
    if (part.packed) names.insert(part.folder);
    if (has_zip(part)) names.insert(part.folder + ".zip");
  }
  folder.make_way_for(names);
  engine.pool.for_each(parts.size(), [&](std::size_t index) {
    const ContestPart& part = parts[index];
    for (const ZipEntry& entry : entries_in_folder(part)) folder.write(entry);
    if (!has_zip(part)) return;
    ExportedProblem& problem = result.problems[index];
    problem.file = result.out / (part.folder + ".zip");
    write_zip(problem.file, part.entries);
    problem.size = {fs::file_size(problem.file)};
  });
  for (const ZipEntry& file : files) folder.write(file);
}

void warn_of_unverified(Engine& engine, const ProblemSet& set, ExportedContest& result) {
  std::size_t index = 0;
  for (const Verification& verification : verify(engine, {&set.folder.root, 1}, {})) {
    const auto warning = warning_of_unverified(verification);
    ExportedProblem* problem = verification.is_contest ? nullptr : &result.problems.at(index++);
    if (warning && problem == nullptr) result.warnings.push_back(*warning);
    if (warning && problem != nullptr && problem->failure.empty())
      problem->warnings.push_back(*warning);
  }
}

void require_distinct_ids(const Contest& contest) {
  std::set<std::string> ids;
  for (const Contest::Entry& entry : contest.problems) {
    if (ids.insert(entry.id()).second) continue;
    throw Error(
        "{}: two problems are named {}; rename one, or list those to export in problems.yaml",
        contest.root.native(), entry.id());
  }
}

}  // namespace

std::size_t ExportedContest::written() const {
  return std::ranges::count(problems, "", &ExportedProblem::failure);
}

ExportedContest export_contest(Engine& engine, const ProblemSet& set, const fs::path& out,
                               const ExportOptions& options) {
  if (!set.failure.empty()) throw Error("{}", set.failure);
  const Contest& contest = set.contest;
  require_distinct_ids(contest);
  std::optional<ExportFolder> folder;
  if (!is_one_zip(out)) {
    folder.emplace(out);
    if (fs::exists(out) && is_within(contest.root, fs::canonical(out)))
      throw Error("{}: is what this command reads; write to another folder", out.native());
  }

  ExportedContest result{set.folder.name, out};
  const bool is_for_teams = options.form == PackageForm::handout;
  std::vector<ZipEntry> files;
  if (!is_for_teams) files = contest_files_for(contest, options.form, result.warnings);
  std::vector<ContestPart> parts(contest.problems.size());
  result.problems.resize(parts.size());
  engine.pool.for_each(parts.size(), [&](std::size_t index) {
    const Contest::Entry& entry = contest.problems[index];
    ExportedProblem& problem = result.problems[index];
    ContestPart& part = parts[index];
    problem.failure = failure_of([&] { part = part_of(engine, set, entry, out, options.form); });
    if (part.packed) static_cast<ExportResult&>(problem) = part.packed->result;
    problem.problem = entry.id();
    problem.label = entry.label;
    for (std::string& warning : problem.warnings) warning.insert(0, entry.id() + ": ");
  });
  if (result.written() == 0) return result;
  if (options.verifies && !is_for_teams) warn_of_unverified(engine, set, result);

  engine.observer.begin("Writing " + out.native(), 0);
  if (!is_for_teams) files.push_back({"problems.yaml", problems_yaml_of(contest, parts)});
  if (folder) {
    write_as_folder(engine, *folder, files, parts, result);
  } else {
    write_as_zip(std::move(files), parts, out);
  }
  return result;
}

}  // namespace judge
