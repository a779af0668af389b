#include "testdata/generate/case_maker.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "base/text_file.hpp"
#include "judging/reference_answers.hpp"
#include "problem/formats/icpc/entries.hpp"

namespace judge {
namespace {

constexpr std::uint32_t seeds_for_member = 6;

std::string folder_prefix_of(const std::string& name) {
  return name.substr(0, name.rfind('/') + 1);
}

bool is_sample_case(const PlannedCase& planned) { return planned.name.starts_with("sample/"); }

void require_solved(const CaseResult& result, const std::string& solution) {
  if (!result.failed()) return;
  const std::string_view errors = result.evidence ? trim(result.evidence->errors) : "";
  throw Error("the solution {} gets {}: {}{}{}", solution, to_string(*result.verdict),
              result.message, errors.empty() ? "" : "\n", shorten(errors, 1000));
}

void add_own_links(const PlannedCase& planned, CaseFiles& made) {
  for (const auto& [kind, target] : planned.rule->links) {
    if (!made.has(target)) throw Error("{} is a link to {}, which the case lacks", kind, target);
    made.files[kind] = {.digest = made.files.at(target).digest,
                        .link = fs::path(made.name_of(target)).filename()};
  }
}

}  // namespace

CaseMaker::CaseMaker(Engine& engine, const PlannedProblem& package, const GenerationPlan& plan,
                     DataStore& store, const KeptData& kept, GenerateMode mode)
    : package_(package),
      plan_(plan),
      store_(store),
      kept_(kept),
      steps_(store, kept),
      mode_(mode),
      case_judge_(package.problem(), engine.sandbox, engine.toolchain, engine.cache),
      generators_(case_judge_, engine.sandbox, plan),
      solutions_(case_judge_, engine.toolchain),
      checks_(case_judge_, engine.sandbox, store) {
  for (const PlannedCase& planned : plan.cases) add_folder_settings(folder_prefix_of(planned.name));
}

void CaseMaker::add_folder_settings(const std::string& prefix) {
  if (folder_settings_.contains(prefix)) return;
  TestCase settings = package_.plain_case();
  if (!prefix.empty()) {
    const std::string parent = folder_prefix_of(prefix.substr(0, prefix.size() - 1));
    add_folder_settings(parent);
    settings = folder_settings_.at(parent);
  }
  for (const std::string& name : {prefix + "test_group.yaml", prefix + "testdata.yaml"}) {
    const fs::path file = store_.path_of(name);
    if (store_.is_shipped(name)) {
      icpc::require_inside(file, package_.problem().root);
      package_.apply_settings(read_text(file, Yaml::size_limit), file, settings);
      break;
    }
    if (const auto planned = plan_.group_files.find(name); planned != plan_.group_files.end()) {
      package_.apply_settings(planned->second, file, settings);
      break;
    }
  }
  folder_settings_[prefix] = std::move(settings);
}

std::vector<std::function<void()>> CaseMaker::builds_for(const std::vector<std::size_t>& cases) {
  std::map<std::string, std::function<void()>> builds;
  for (const std::size_t index : cases) {
    const PlannedCase& planned = plan_.cases[index];
    const CaseRule& rule = *planned.rule;
    if (planned.call) {
      builds.try_emplace("generator " + planned.call->program,
                         [this, &planned] { generators_.identity_of(*planned.call); });
    }
    if (planned.role == CaseRole::judged && !rule.texts.contains("ans") &&
        !package_.problem().is_dialogue()) {
      builds.try_emplace("solution " + rule.settings.solution.value_or("/").native(),
                         [this, &rule] { solutions_.for_case(rule.settings); });
    }
  }
  InputChecker& inputs = checks_.input_checker();
  for (std::size_t i = 0; i < inputs.size() && mode_ != GenerateMode::reproduce; ++i) {
    builds[fmt::format("validator {}", i)] = [&inputs, i] { inputs.identity_of(i); };
  }
  std::vector<std::function<void()>> jobs;
  jobs.reserve(builds.size());
  for (auto& entry : builds) {
    jobs.emplace_back([build = std::move(entry.second)] {
      try {
        build();
      } catch (const Error&) {
        return;  // The cases that need the program will ask again, and report it.
      }
    });
  }
  return jobs;
}

CaseFiles CaseMaker::start(const PlannedCase& planned) const {
  CaseFiles made(store_,
                 planned.settings.value_or(folder_settings_.at(folder_prefix_of(planned.name))));
  made.test.name = planned.name;
  made.test.is_sample = is_sample_case(planned);
  made.test.files = icpc::find_inside(package_.problem().root, "data/" + made.name_of("files"));
  return made;
}

void CaseMaker::apply_own_settings(CaseFiles& made) const {
  const fs::path file = store_.path_of(made.name_of("yaml"));
  if (store_.is_shipped(made.name_of("yaml"))) {
    icpc::require_inside(file, package_.problem().root);
    package_.apply_settings(read_text(file, Yaml::size_limit), file, made.test);
  } else if (made.has("yaml")) {
    package_.apply_settings(made.bytes("yaml").read(Yaml::size_limit), file, made.test);
  }
}

// Later sources of a file replace earlier ones: generator, copy, text, and last the solution.
CaseFiles CaseMaker::make(std::size_t index) {
  const PlannedCase& planned = plan_.cases[index];
  CaseFiles made = start(planned);
  if (planned.call) add_generated(index, made);
  if (planned.rule->copy) add_copied(planned, made);
  for (const auto& [kind, text] : planned.rule->texts) made.files[kind] = DataFile::of(text);
  const bool prefers_shipped = planned.rule->is_manual || mode_ == GenerateMode::refresh;
  if (prefers_shipped && store_.is_shipped(made.name_of("in"))) use_shipped_input(made);

  if (made.has("in")) {
    apply_own_settings(made);
    if (mode_ != GenerateMode::reproduce) checks_.check_input(planned, made);
    if (planned.role == CaseRole::judged && !made.has("ans")) add_answer(planned, made);
    if (package_.problem().is_dialogue() && made.test.is_sample) add_interaction(planned, made);
    run_checks(planned, made);
  } else if (!made.test.is_sample || !(made.has("in.statement") || made.has("interaction"))) {
    throw Error("this case has no input; give it \"in\", \"generate\" or \"copy\"");
  }
  steps_.note_given_files(made);
  add_own_links(planned, made);
  return made;
}

CaseFiles CaseMaker::make_links(std::size_t index,
                                const std::map<std::string, std::string>& digests) {
  const PlannedCase& planned = plan_.cases[index];
  CaseFiles made = start(planned);
  const fs::path original = plan_.cases[*planned.original].name;
  const std::string target = original.lexically_relative(fs::path(planned.name).parent_path());
  for (const auto& [kind, digest] : digests) {
    made.files[kind] = {.digest = digest, .link = target + "." + kind};
  }
  if (made.has("in") && mode_ != GenerateMode::reproduce) {
    apply_own_settings(made);
    checks_.check_input(planned, made);
  }
  return made;
}

void CaseMaker::run_checks(const PlannedCase& planned, CaseFiles& made) {
  if (mode_ != GenerateMode::update) return;
  checks_.check_outputs(planned, made);
  checks_.check_patterns(planned, made);
}

CaseMaker::Files CaseMaker::run_generator(const PlannedCase& planned, std::uint32_t seed) {
  Files files;
  for (auto& [kind, bytes] :
       generators_.run(*planned.call, seed, planned.rule->settings.attempts)) {
    files[kind] = DataFile::of(std::move(bytes));
  }
  return files;
}

std::optional<Digests> CaseMaker::earlier_input(const PlannedCase& planned) const {
  const auto files = kept_.unrecorded(planned.earlier, "in");
  // A suite has been vouched for as a whole.
  return files && (planned.is_of_suite() || kept_.may_come_from(*planned.call, planned.earlier))
             ? files
             : std::nullopt;
}

// The setter did not choose this case, so a program's rejection asks for another seed and no
// mending.
void CaseMaker::add_validated_member(const PlannedCase& planned, CaseFiles& made) {
  const std::string& step = planned.call->shape_step;
  Key key("left out of a suite 1");
  for (const Validator& validator : package_.problem().input_validators) {
    if (is_validator_script(validator.source)) continue;
    key.add("validator", case_judge_.tool(validator.source).source_key);
  }
  for (const auto& [validator, arguments] : made.test.input_validator_arguments) {
    key.add("for", validator).add_each("argument", arguments);
  }
  const std::string left_out = key.add("member", step).digest();
  const auto leave_out = [&](std::string rejection) {
    kept_.provenance().note_words(left_out, {"left-out"});
    return LeftOut{std::move(rejection)};
  };
  if (kept_.has_record(left_out)) throw leave_out("");
  const auto first_valid = [&] {
    for (std::uint32_t attempt = 1;; ++attempt) {
      made.files = run_generator(planned, (planned.seed + attempt - 1) % seed_bound);
      try {
        checks_.check_input(planned, made);
        return std::exchange(made.files, {});
      } catch (const RejectedByProgram& rejection) {
        if (attempt == seeds_for_member) throw leave_out(rejection.what());
      }
    }
  };
  made.files = steps_.recall_or_run(step, made, [&] {
    return steps_.earlier_or_run(earlier_input(planned), "in", made, first_valid);
  });
  try {
    checks_.check_input(planned, made);
  } catch (const RejectedByProgram& rejection) {
    // It is on disk already, and the fault may be the new validator's.
    throw Error(
        "{}\nIf the validator is right, `judge generate --upgrade` remakes the suite to fit it",
        rejection.what());
  }
}

void CaseMaker::add_generated(std::size_t index, CaseFiles& made) {
  const PlannedCase& planned = plan_.cases[index];
  const GeneratorCall& call = *planned.call;
  const auto run = [&] { return run_generator(planned, planned.seed); };
  if (call.is_of_suite && planned.role == CaseRole::judged &&
      !planned.rule->texts.contains("yaml") && checks_.input_checker().size() > 1) {
    return add_validated_member(planned, made);
  }
  if (!call.shape_step.empty()) {
    made.files = steps_.recall_or_run(call.shape_step, made, [&] {
      return steps_.earlier_or_run(earlier_input(planned), "in", made, run);
    });
    return;
  }
  Key key("generated 2");
  key.add("program", generators_.identity_of(call));
  key.add_each("argument", call.arguments_with(planned.seed));
  key.add("attempts", std::to_string(planned.rule->settings.attempts));
  // Only running a program tells which kinds of file are its own.
  made.files = steps_.recall_or_run(key.digest(), made, [&] {
    return steps_.prefer_earlier(earlier_input(planned), run(), made);
  });

  // The cases of one count differ only in their seeds, so the first stands for all.
  const bool is_first_of_rule = index == 0 || plan_.cases[index - 1].rule != planned.rule;
  const std::string rerun = key.add("same again", made.files.at("in").digest).digest();
  if (!is_first_of_rule || store_.recall(rerun) || mode_ != GenerateMode::update) return;
  // The input at hand may be from another compiler.
  const std::string again = run().at("in").digest;
  if (again != made.files.at("in").digest && again != run().at("in").digest) {
    throw Error("`{}` prints something else each time; take all randomness from {{seed}}",
                call.describe(planned.seed));
  }
  store_.remember(rerun, "passed");
}

void CaseMaker::add_copied(const PlannedCase& planned, CaseFiles& made) const {
  bool found_any = false;
  for (const std::string_view kind : case_file_kinds) {
    const std::string name = fmt::format("{}.{}", planned.rule->copy->native(), kind);
    const auto file = icpc::find_inside(package_.problem().root, name);
    if (!file) continue;
    // A case that tests the validators may be about its very line ends.
    const bool is_text =
        planned.role == CaseRole::judged &&
        std::ranges::count(std::span(case_file_kinds).first(inline_kinds), kind) > 0;
    made.files[std::string(kind)] =
        DataFile::of(is_text ? snapshot_text(*file) : snapshot_raw(Fd::open(*file)));
    found_any = true;
  }
  if (!found_any) throw Error("there is no {}.in to copy", planned.rule->copy->native());
}

// An answer that came with another input than the shipped one is no answer to it.
void CaseMaker::use_shipped_input(CaseFiles& made) const {
  const auto shipped = [&](const char* kind) {
    const fs::path file = store_.path_of(made.name_of(kind));
    icpc::require_inside(file, package_.problem().root);
    return DataFile::of(snapshot_text(file));
  };
  DataFile input = shipped("in");
  if (made.has("in") && made.files.at("in").digest != input.digest) made.files.erase("ans");
  made.files["in"] = std::move(input);
  if (store_.is_shipped(made.name_of("ans"))) made.files["ans"] = shipped("ans");
}

void CaseMaker::add_solved(const PlannedCase& planned, CaseFiles& made, const Key& key,
                           const std::string& kind, const std::function<DataFile()>& solve) {
  const auto run = [&] {
    Files files;
    files[kind] = solve();
    return files;
  };
  made.files.merge(steps_.recall_or_run(key.digest(), made, [&] {
    auto earlier = kept_.unrecorded(planned.earlier, kind);
    const auto source = solutions_.source_if_earlier_author(planned.rule->settings);
    if (!earlier || (*earlier)["in"] != made.files.at("in").digest || !source ||
        kept_.was_edited(*source))
      return run();
    return kept_.is_unedited() ? steps_.earlier_or_run(earlier, kind, made, run)
                               : steps_.prefer_earlier(earlier, run(), made);
  }));
}

void CaseMaker::add_answer(const PlannedCase& planned, CaseFiles& made) {
  if (package_.problem().is_dialogue()) {
    made.files["ans"] = DataFile::of("");
    return;
  }
  const Program& solution = solutions_.for_case(planned.rule->settings);
  add_solved(planned, made, made.step_key("answer 2").add("solution", solution.source_key), "ans",
             [&] {
               ReferenceRun run = run_reference(case_judge_, solution, made.in_memory(false));
               require_solved(run.result, solutions_.name_for_case(planned.rule->settings));
               return DataFile::of(std::move(run.answer));
             });
  const std::string answer = made.name_of("ans");
  if (mode_ != GenerateMode::reproduce && store_.was_generated(answer) &&
      store_.was_generated_as(made.name_of("in"), made.files.at("in")) &&
      !store_.was_generated_as(answer, made.files.at("ans"))) {
    made.change_of_author = solutions_.explain_new_answer(planned.rule->settings);
  }
}

void CaseMaker::add_interaction(const PlannedCase& planned, CaseFiles& made) {
  const auto is_given = [&](const char* kind) {
    return made.has(kind) || planned.rule->links.contains(kind);
  };
  const bool has_solution = planned.rule->settings.solution != fs::path();
  const auto shown_instead = {"interaction", "out", "in.statement", "ans.statement"};
  if (!has_solution || std::ranges::any_of(shown_instead, is_given)) return;

  const Problem& problem = package_.problem();
  const Program& solution = solutions_.for_case(planned.rule->settings);
  Key key = made.step_key("interaction 2");
  key.add("answer", made.files.at("ans").digest).add("solution", solution.source_key);
  key.add_each("validator argument", made.test.output_validator_arguments);
  for (const Validator& validator : problem.deciders()) {
    key.add("validator", case_judge_.tool(validator.source).source_key);
  }
  add_solved(planned, made, key, "interaction", [&] {
    const ReferenceRun run =
        run_reference(case_judge_, solution, made.in_memory(true), {.transcribe = true});
    require_solved(run.result, solutions_.name_for_case(planned.rule->settings));
    return DataFile::of(run.transcript);
  });
}

}  // namespace judge
