#include "testdata/generate/generation.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "testdata/generate/shipped_data.hpp"

namespace judge {
namespace {

// A broken generator would fail for each of its cases in the same way, perhaps slowly.
constexpr std::size_t most_failures = 10;

class Conflict : public Error {
 public:
  explicit Conflict(const std::string& name)
      : Error(
            "data/{} is not what generators.yaml makes, and judge did not write it; delete it to "
            "have it generated, or take it out of generators.yaml",
            name) {}
};

}  // namespace

Generation::Generation(Engine& engine, const PlannedProblem& package, const GenerationPlan& plan,
                       DataStore& store, const KeptData& kept, GenerateMode mode)
    : engine_(engine),
      problem_(package.problem()),
      plan_(plan),
      store_(store),
      mode_(mode),
      maker_(engine, package, plan, store, kept, mode),
      made_(plan.cases.size()) {}

GenerateResult Generation::run() {
  require_real_folders();
  GenerateResult result{.problem = problem_.name, .cases = plan_.cases.size()};
  result.warnings = plan_.warnings;
  if (mode_ == GenerateMode::update) {
    std::ranges::copy(maker_.warnings(), std::back_inserter(result.warnings));
  }
  std::vector<std::size_t> originals;
  std::vector<std::size_t> links;
  for (std::size_t i = 0; i < plan_.cases.size(); ++i) {
    if (mode_ == GenerateMode::refresh && is_shipped_whole(store_, plan_.cases[i])) {
      note_shipped(i);
    } else {
      (plan_.cases[i].original ? links : originals).push_back(i);
    }
  }
  engine_.observer.begin("Generating " + problem_.name, originals.size() + links.size());
  if (mode_ != GenerateMode::reproduce) put_group_files(result);
  make_all(originals, true);
  make_all(links, false);
  gather(result);
  report_left_out(result);
  if (mode_ != GenerateMode::reproduce && result.faults.empty()) tidy(result);
  return result;
}

// Through a linked folder, writing would reach files that the store has not seen.
void Generation::require_real_folders() const {
  std::set<fs::path> folders;
  for (const PlannedCase& planned : plan_.cases) {
    folders.insert(store_.path_of(planned.name).parent_path());
  }
  for (const auto& [name, text] : plan_.group_files) {
    folders.insert(store_.path_of(name).parent_path());
  }
  for (const fs::path& folder : folders) {
    for (fs::path part = folder; part != problem_.root; part = part.parent_path()) {
      if (!fs::is_symlink(part)) continue;
      throw Error("{}: is a link, but cases are to be generated there; remove it", part.native());
    }
  }
}

void Generation::make_all(const std::vector<std::size_t>& cases, bool with_builds) {
  if (cases.empty()) return;
  const auto builds = with_builds ? maker_.builds_for(cases) : std::vector<std::function<void()>>();
  engine_.pool.for_each(builds.size() + cases.size(), [&](std::size_t job) {
    job < builds.size() ? builds[job]() : make_one(cases[job - builds.size()]);
  });
}

void Generation::make_one(std::size_t index) {
  const PlannedCase& planned = plan_.cases[index];
  CaseOutcome& made = made_[index];
  if (failures_ >= most_failures || (planned.original && !made_[*planned.original].is_done)) return;
  try {
    CaseFiles files = planned.original ? maker_.make_links(index, made_[*planned.original].digests)
                                       : maker_.make(index);
    if (mode_ != GenerateMode::reproduce) made.was_written = put_in_place(planned, files);
    for (const auto& [kind, file] : files.files) made.digests[kind] = file.digest;
    if (files.has("in"))
      made.input_key =
          files.step_key("essence").add_each("subtask", shape_arguments_of(files.test)).digest();
    made.warnings = std::move(files.warnings);
    made.change_of_author = std::move(files.change_of_author);
    made.is_kept = files.is_kept;
    made.is_done = true;
  } catch (const Cancelled&) {
    throw;
  } catch (const LeftOut& left_out) {
    made.left_out = left_out;
  } catch (const Conflict& conflict) {
    made.fault = {planned.name, conflict.what()};
  } catch (const MissingSolution& missing) {
    made.fault = {planned.name, missing.what(), planned.rule->settings.solution_where};
    ++failures_;
  } catch (const std::exception& error) {
    made.fault = {planned.name, error.what(), planned.rule->where};
    ++failures_;
  }
  engine_.observer.advance(planned.name);
}

bool Generation::put_in_place(const PlannedCase& planned, CaseFiles& made) {
  const std::string input = made.name_of("in");
  const bool input_changes =
      made.has("in") && store_.exists(input) && !store_.holds(input, made.files.at("in"));
  std::vector<std::pair<std::string, const DataFile*>> changed;
  std::vector<std::string> reproduced;
  for (const std::string_view kind : case_file_kinds) {
    const auto file = made.files.find(std::string(kind));
    if (file == made.files.end()) continue;
    const std::string name = made.name_of(kind);
    const bool is_in_place = store_.holds(name, file->second);
    if (!store_.is_shipped(name)) {
      if (!is_in_place) changed.emplace_back(name, &file->second);
    } else if (is_in_place) {
      reproduced.push_back(name);
    } else if (mode_ == GenerateMode::update || input_changes) {
      throw Conflict(name);
    } else if (store_.has_history()) {
      made.warnings.push_back(fmt::format("its .{} is judged as it is, not as generated", kind));
    }
  }
  if (!changed.empty()) store_.write(changed);
  if (mode_ == GenerateMode::update && !planned.rule->is_manual) {
    for (const std::string& name : reproduced) store_.adopt(name);
  }
  return !changed.empty();
}

void Generation::put_group_files(GenerateResult& result) {
  for (const auto& [name, text] : plan_.group_files) {
    const DataFile file = DataFile::of(text);
    const bool is_in_place = store_.holds(name, file);
    if (!store_.is_shipped(name)) {
      if (is_in_place) continue;
      store_.write({{name, &file}});
    } else if (mode_ == GenerateMode::update && is_in_place) {
      store_.adopt(name);
    } else if (mode_ == GenerateMode::update) {
      result.faults.push_back({name, Conflict(name).what()});
    } else if (!is_in_place) {
      result.warnings.push_back(
          fmt::format("data/{} is used as it is, and not as generators.yaml has it", name));
    }
  }
}

void Generation::note_shipped(std::size_t index) {
  for (const std::string_view kind : case_file_kinds) {
    const std::string name = fmt::format("{}.{}", plan_.cases[index].name, kind);
    if (store_.exists(name)) made_[index].digests[std::string(kind)] = store_.digest_of(name);
  }
  made_[index].is_done = true;
}

void Generation::gather(GenerateResult& result) const {
  std::map<std::string_view, std::string_view> first_by_input_key;
  for (std::size_t i = 0; i < made_.size(); ++i) {
    const PlannedCase& planned = plan_.cases[i];
    const CaseOutcome& made = made_[i];
    if (made.was_written) result.written.push_back(planned.name);
    if (made.fault) result.faults.push_back(*made.fault);
    for (const std::string& warning : made.warnings) {
      result.warnings.push_back(planned.name + ": " + warning);
    }
    if (made.change_of_author && std::ranges::count(result.warnings, *made.change_of_author) == 0) {
      result.warnings.push_back(*made.change_of_author);
    }
    if (mode_ != GenerateMode::update || planned.role != CaseRole::judged) continue;
    if (planned.original || made.input_key.empty()) continue;
    const auto [first, is_new] = first_by_input_key.emplace(made.input_key, planned.name);
    if (is_new || planned.is_of_suite()) continue;
    result.warnings.push_back(
        fmt::format("{} has the same input as {}", planned.name, first->second));
  }
  if (const auto kept = std::ranges::count_if(made_, &CaseOutcome::is_kept)) {
    result.warnings.push_back(
        fmt::format("{} keeps {} that an earlier judge made and left no record of. If you have "
                    "edited the entries, generators, shape or solution since, run `judge generate "
                    "--upgrade` to remake the data",
                    problem_.name, count_of(kept, "case")));
  }
}

void Generation::report_left_out(GenerateResult& result) const {
  for (std::size_t i = 0; i < made_.size(); ++i) {
    if (made_[plan_.cases[i].original.value_or(i)].left_out) --result.cases;
  }
  for (std::size_t first = 0, end = 0; first < made_.size(); first = end) {
    const auto& rule = plan_.cases[first].rule;
    std::size_t count = 0;
    std::string example;
    for (; end < made_.size() && plan_.cases[end].rule == rule &&
           (end == first || !plan_.cases[end].original);
         ++end) {
      if (!made_[end].left_out) continue;
      ++count;
      if (!example.empty() || made_[end].left_out->rejection.empty()) continue;
      example = fmt::format(". For {}, {}", plan_.cases[end].name, made_[end].left_out->rejection);
    }
    if (count == end - first) {
      result.faults.push_back({plan_.cases[first].name,
                               "an input validator rejects every case of this suite; mend it, or "
                               "write a generator for what the shape cannot say" +
                                   example,
                               rule->where});
    } else if (count > 0) {
      result.warnings.push_back(fmt::format(
          "{}: {} of the suite's {} cases are left out, as an input validator rejects them{}",
          rule->where, count, end - first, example));
    }
  }
}

void Generation::tidy(GenerateResult& result) {
  const Checksums wanted = all_digests(true);
  const std::vector<std::string> kept = store_.give_up_listed_cases(wanted, plan_.earlier_cases);
  result.removed = store_.remove_all_but(wanted);
  for (const std::string& name : mode_ == GenerateMode::update ? store_.shipped_files() : kept) {
    const bool is_kept_setting = name.ends_with(".yaml") && std::ranges::binary_search(kept, name);
    if (!(name.ends_with(".in") || is_kept_setting) || wanted.contains(name)) continue;
    result.warnings.push_back(
        fmt::format("data/{} is not in generators.yaml, and is left as it is", name));
  }
}

Checksums Generation::all_digests(bool with_manual_cases) const {
  Checksums checksums;
  for (const auto& [name, text] : plan_.group_files) checksums[name] = sha256(text);
  for (std::size_t i = 0; i < made_.size(); ++i) {
    if (plan_.cases[i].rule->is_manual && !with_manual_cases) continue;
    for (const auto& [kind, digest] : made_[i].digests) {
      checksums[plan_.cases[i].name + "." + kind] = digest;
    }
  }
  return checksums;
}

}  // namespace judge
