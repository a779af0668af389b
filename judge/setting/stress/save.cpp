#include "setting/stress/save.hpp"

#include "base/hash.hpp"
#include "base/text.hpp"
#include "setting/stress/seed_check.hpp"
#include "testdata/generate.hpp"
#include "testdata/input_shape.hpp"
#include "testdata/plan/add_case.hpp"
#include "testdata/plan/planned_problem.hpp"

namespace judge {
namespace {

// More than this would crowd generators.yaml.
constexpr Bytes longest_inline_text = kib(1);

void write_pair(const fs::path& stem, const SolvedInput& solved, bool with_answer) {
  // The answer first, so that an interrupted save leaves no case without one.
  std::vector<std::pair<fs::path, const Fd*>> files{{stem.native() + ".in", &solved.input}};
  if (with_answer) files.emplace(files.begin(), stem.native() + ".ans", &solved.answer);
  for (const auto& [file, content] : files) {
    if (!fs::exists(fs::symlink_status(file)) || sha256(Fd::open(file)) == sha256(*content))
      continue;
    throw Error(
        "{}: is there already, and differs from what --save would write; remove or rename it",
        file.native());
  }
  for (const auto& [file, content] : files) {
    if (!fs::exists(file)) write_file(file, *content);
  }
}

std::optional<std::string> inline_text(const Fd& file) {
  if (file.size() > longest_inline_text) return std::nullopt;
  std::string text = file.read(longest_inline_text);
  return fits_in_block(text) ? std::optional(std::move(text)) : std::nullopt;
}

// A case on its way into a problem.
struct NewCase {
  std::string name;
  /// Another case of the group that it joins.
  TestCase neighbour;
  /// The entry of generators.yaml that gives the input in that group; empty if there is none.
  std::string command;
  SharedInput solved;
  /// The answer is written down too, rather than left to the package's solution.
  bool with_answer = false;

  /// Empty if the problem has no secret cases yet.
  fs::path group() const {
    return neighbour.name.starts_with("secret/") ? fs::path(neighbour.name).parent_path() : "";
  }
};

std::string entry_for(const SolvedInput& solved, const TestCase& neighbour,
                      const SearchOptions& options) {
  if (options.generator || options.shape || !is_repeatable(solved)) return "";
  std::string command = solved.command;
  // The group would narrow the shape, and the same arguments would give another input.
  if (command.starts_with(fmt::format("{} ", shape::file_name)) &&
      !shape_arguments_of(neighbour).empty()) {
    command.insert(shape::file_name.size(), fmt::format(" {}", ShapeCalls::whole_option));
  }
  return command;
}

CaseKeys keys_for(const Problem& problem, const NewCase& added) {
  const auto input = inline_text(added.solved->input);
  const auto answer = added.with_answer ? inline_text(added.solved->answer) : std::nullopt;
  if (input && !added.with_answer) return {{"in", *input}};
  if (input && answer) return {{"in", *input}, {"ans", *answer}};
  if (!added.command.empty() && !added.with_answer) return {{"generate", added.command}};
  if (!added.command.empty() && answer) return {{"generate", added.command}, {"ans", *answer}};
  write_pair(problem.root / "generators/saved" / added.name, *added.solved, added.with_answer);
  return {{"copy", "saved/" + added.name}};
}

// A group may be kept in data/ by hand although there is a generators.yaml.
bool is_planned(const GenerationPlan& plan, const fs::path& group) {
  return group.empty() || group == "secret" ||
         std::ranges::any_of(plan.cases, [&](const PlannedCase& planned) {
           return is_within(planned.name, group);
         });
}

std::string add_to_generators(const Problem& problem, const GenerationPlan& plan,
                              const NewCase& added) {
  const fs::path file = fs::canonical(generators_file(problem.root));
  const auto is_it = [&](const PlannedCase& planned) { return planned.name.ends_with(added.name); };
  if (std::ranges::none_of(plan.cases, is_it)) {
    rewrite_file(file, with_secret_case(read_file(file), file, added.name, keys_for(problem, added),
                                        added.group()));
  }
  const bool is_in_subtask = added.group().has_parent_path();
  return fmt::format("{} in generators/generators.yaml{}", added.name,
                     is_in_subtask ? ", under " + added.group().native() : "");
}

std::string add_to_folder(const Problem& problem, const NewCase& added) {
  const fs::path& input = added.neighbour.input;
  fs::path folder = input.extension() == ".in" ? input.parent_path() : problem.root;
  if (const auto& secret = problem.layout.secret_folder) {
    folder = added.group().empty() ? *secret : input.parent_path();
  }
  write_pair(folder / added.name, *added.solved, added.with_answer);
  return (folder / added.name).lexically_relative(problem.root).native() + ".in";
}

}  // namespace

void require_savable(const Problem& problem) {
  if (problem.unpacked) {
    throw Error("--save cannot change an archive or a read-only problem; work on a copy of {}",
                problem.name);
  }
  if (problem.layout.has_case_index) {
    throw Error("--save cannot add to a {0} package, whose tests {0} itself lists", problem.format);
  }
}

std::vector<std::string> save_cases(Engine& engine, DifferentialTester& tester,
                                    std::span<const SharedInput> cases, std::string_view prefix) {
  const Problem& problem = tester.case_judge().problem();
  const bool is_generated = fs::exists(generators_file(problem.root));
  const bool has_solution = !tester.options().reference ||
                            std::ranges::any_of(problem.submissions, &JurySubmission::is_accepted);
  std::vector<std::string> places;
  for (const auto& solved : cases) {
    const TestCase* neighbour = tester.groups().first_fitting(solved->input);
    if (neighbour == nullptr) throw Error("the input validators accept an input only at times");
    NewCase added{fmt::format("{}-{}", prefix, sha256(solved->input).substr(0, 8)), *neighbour,
                  entry_for(*solved, *neighbour, tester.options()), solved};
    const GenerationPlan plan = is_generated ? load_plan(problem) : GenerationPlan();
    const bool is_entry = is_generated && is_planned(plan, added.group());
    const bool has_own_answer = solved->answer && tester.options().reference;
    if (!is_entry || !has_solution || has_own_answer) {
      added.solved = tester.with_answer(solved);
      added.with_answer = static_cast<bool>(added.solved->answer);
      // In a plain folder, a case with no answer is still run against the limits.
      if (!added.with_answer && !problem.layout.is_loose) {
        engine.observer.warn(
            fmt::format("`{}` is not saved, as the reference cannot answer it within the limits",
                        solved->command));
        continue;
      }
      if (!added.with_answer) {
        engine.observer.warn(
            fmt::format("{} gets no answer, as the reference cannot give one within the limits; it "
                        "will show only a crash or a time-out",
                        added.name));
      }
    }
    places.push_back(is_entry ? add_to_generators(problem, plan, added)
                              : add_to_folder(problem, added));
  }
  if (is_generated && !places.empty()) {
    for (const DataFault& fault : generate_data(engine, open_folder(problem.root)).faults) {
      throw Error("generators.yaml has the new cases, but {} cannot be generated: {}", fault.name,
                  fault.message);
    }
  }
  return places;
}

}  // namespace judge
